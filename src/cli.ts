#!/usr/bin/env node
// The entry of the command line, built into dist/cli.js.
import { runCli } from './cli/main.js';
import { tuneForStart } from './plan/tuning.js';

tuneForStart();
void runCli(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
