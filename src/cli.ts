#!/usr/bin/env node
// The entry of the command line, built into dist/cli.js.
import './start.js';
import { runCli } from './cli/main.js';

void runCli(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
