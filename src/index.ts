// The entry of the action, built into dist/index.js.
import { runAction } from './action/main.js';
import { tuneForStart } from './plan/tuning.js';

tuneForStart();
void runAction();
