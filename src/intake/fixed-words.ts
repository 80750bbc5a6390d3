import { rowsFor } from '../analysis/tables/rows.js';
import { GROUPS, RISKY_DEFAULTS, STARTUP_SCRIPTS } from '../knowledge/index.js';
import { describeCheck } from '../model/check.js';
import type { RuleOptions } from '../model/rule-options.js';
import type { FixedWords } from '../redact/saved-names.js';

/** What the tables and the policy have these rules say, whatever the plan holds. */
export function fixedWordsOf({ checks, explicit }: RuleOptions): FixedWords {
  return ({ rule, type = '' }) => {
    switch (rule) {
      case 'custom':
        return checks.map(describeCheck);
      case 'patched-in-place':
        return rowsFor(STARTUP_SCRIPTS, type).flatMap(({ effect, remedy }) => [effect, remedy]);
      case 'rollout-missing':
        return rowsFor(GROUPS, type).flatMap(({ rolls }) =>
          rolls ? [rolls.lacking, rolls.remedy, rolls.snippet] : [],
        );
      case 'risky-default':
        return [
          ...explicit.flatMap(({ reason }) => reason ?? []),
          ...rowsFor(RISKY_DEFAULTS, type).flatMap((row) => {
            const { path, siblings = [], gives = '', consequence, write } = row;
            const examples = siblings.map((name) => write.replace(path, name));
            return [path, ...siblings, gives, consequence, write, ...examples];
          }),
        ];
      default:
        return [];
    }
  };
}
