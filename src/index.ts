// The entry of the action, built into dist/index.js.
import './start.js';
import { runAction } from './action/main.js';

void runAction();
