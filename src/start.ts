// Each entry imports this first, so that V8 is tuned before the other modules run.
import { tuneForStart } from './plan/tuning.js';

tuneForStart();
