import type { Rule } from '../review/rule.js';
import { routineFindings } from './shared/routine-findings.js';

export const routineDestroy: Rule = {
  id: 'routine-destroy',
  check: (context) => routineFindings(context, 'destroy'),
};
