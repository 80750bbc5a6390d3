import type { Rule } from '../review/rule.js';
import { routineFindings } from './shared/routine-findings.js';

export const routineReplace: Rule = {
  id: 'routine-replace',
  check: (context) => routineFindings(context, 'replace'),
};
