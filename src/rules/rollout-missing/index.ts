import { GROUPS, TEMPLATES } from '../../knowledge/index.js';
import { rootOf } from '../../model/path.js';
import { quote } from '../../model/prose.js';
import type { Rule, RuleRemedy } from '../../review/rule.js';
import { stalledRollouts, type StalledRollout } from './rollout.js';

const FOLLOW_VERSION =
  "Set `version` to the template's `latest_version` attribute, so that the group changes with it.";
const NEW_NUMBER =
  "Give it the new version's number, or leave the input out if the module then takes `latest_version`.";
const BY_HAND = 'Failing that, replace the instances yourself after the apply.';

function reasonOf({ row, pinned, rolls }: StalledRollout): string {
  if (pinned) return 'the group stays on the old version, even for new instances';
  if (row.rolls && !rolls) return row.rolls.lacking;
  return 'a `version` such as `$Latest` never changes, so no refresh starts';
}

function remediesOf({ row, path, pinned, floating, rolls }: StalledRollout): RuleRemedy[] {
  const remedies: RuleRemedy[] = [];
  if (row.rolls && !rolls)
    remedies.push({
      text: row.rolls.remedy,
      snippet: { language: 'hcl', code: row.rolls.snippet },
      edits: {
        goal: 'To replace running instances',
        settings: [{ path: [rootOf(row.rolls.when.path)], isBlock: true }],
        otherwise: BY_HAND,
      },
    });
  if (pinned || floating) {
    const isVersion = path.at(-1) === 'version';
    remedies.push({
      text: isVersion ? FOLLOW_VERSION : 'Point the group at the new template.',
      edits: {
        goal: 'To make the group follow its template',
        settings: [{ path }],
        then: isVersion ? NEW_NUMBER : undefined,
        otherwise: pinned ? undefined : BY_HAND,
      },
    });
  }
  return remedies;
}

export const rolloutMissing: Rule = {
  id: 'rollout-missing',
  watches: [...GROUPS, ...TEMPLATES].map(({ type }) => type),
  check: ({ plan, show }) =>
    stalledRollouts(plan).map((stall) => {
      const what = stall.setting === undefined ? 'image' : quote(stall.setting);
      const template = quote(show.address(stall.template.address));
      return {
        change: stall.group,
        path: stall.path,
        cause: { change: stall.template, path: stall.edited },
        severity: 'medium',
        message: `${template} gets a new ${what}, but running instances keep the old one: ${reasonOf(stall)}.`,
        remedies: remediesOf(stall),
      };
    }),
};
