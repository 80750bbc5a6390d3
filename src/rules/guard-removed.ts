import { changing } from './shared/inputs.js';
import { definite, removedGuards } from '../analysis/guards.js';
import { lossOf } from '../analysis/loss.js';
import type { Guard } from '../knowledge/tables/stateful.js';
import { dottedPath } from '../model/path.js';
import { quote } from '../model/prose.js';
import type { Rule } from '../review/rule.js';

const OUTCOMES: Record<Guard['effect'], string> = {
  refuses: 'it will not stop a later delete',
  'refuses-if-not-empty': 'a later delete takes the contents too',
  'keeps-copy': 'a later delete will not leave that copy',
  recoverable: 'a later delete may be final',
  'left-in-place': 'a later delete really deletes',
};

export const guardRemoved: Rule = {
  id: 'guard-removed',
  *check({ plan, options }) {
    for (const change of plan.changes) {
      const isReplaced = change.kind === 'replace';
      if (!isReplaced && change.kind !== 'in-place') continue;
      for (const { guard, path, isUnknown } of removedGuards(plan, change)) {
        const loss = lossOf(plan, change, options);
        // That a later delete is real matters only where there is something to lose.
        if (!loss && guard.effect === 'left-in-place') continue;
        const attribute = quote(dottedPath(path));
        const name = definite(guard);
        yield {
          change,
          path,
          severity: loss?.severity === 'high' ? 'high' : 'medium',
          message: isUnknown
            ? `${attribute} is not known until apply, and may switch off ${name}.`
            : isReplaced
              ? `The new one is built without ${name} (${attribute}).`
              : `${attribute} switches off ${name}, so ${OUTCOMES[guard.effect]}.`,
          remedies: [
            changing(
              [path],
              `Keep ${attribute} as it is, unless this prepares a delete that is meant.`,
            ),
          ],
        };
      }
    }
  },
};
