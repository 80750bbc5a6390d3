/* Data that goes although its object stays. */
import { changing } from '../shared/inputs.js';
import { counted, quote, sentences } from '../../model/prose.js';
import { SENSITIVE } from '../../model/vocabulary.js';
import type { ResourceChange } from '../../plan/plan.js';
import { mayShow } from '../../redact/may-show.js';
import type { RuleContext, RuleFinding } from '../../review/rule.js';
import { attributeOf } from '../shared/updates/edits.js';
import type { Shape } from '../shared/updates/index.js';

export function* lossesInUpdate(
  { show }: RuleContext,
  change: ResourceChange,
  shape: Shape,
): Iterable<RuleFinding> {
  for (const { kind, path, removed, rebuilt, unknown } of shape.droppedParts) {
    if (unknown) continue;
    const named = (names: string[]) =>
      mayShow(show, change, 'before', [path])
        ? show.list(names, 3)
        : counted(names.length, 'entry', 'entries');
    const attribute = attributeOf(show, path);
    yield {
      change,
      path,
      severity: 'high',
      message: sentences(
        removed.length > 0 && `Drops ${named(removed)} from ${attribute}.`,
        rebuilt.length > 0 && `Drops and rebuilds ${named(rebuilt)} in ${attribute}.`,
        kind.effect,
      ),
      remedies: [
        changing([path], `Keep the old ${kind.noun} beside any new one until nothing needs it.`),
      ],
    };
  }

  const backups = shape.endedBackups;
  const [backup] = backups;
  if (backup) {
    yield {
      change,
      path: backup,
      restsOn: backups,
      severity: 'high',
      message: `Changes ${attributeOf(show, backup)}${show.transition(change, backup)}, which switches backups off. The restore points that exist are likely deleted.`,
      remedies: [changing(backups, 'Keep the setting, or take a backup of your own before apply.')],
    };
  }

  const expiries = shape.earlierExpiries.filter(({ reach }) => reach === 'everything');
  const [expiry] = expiries;
  if (expiry) {
    const { path, days } = expiry;
    const age =
      days === undefined ||
      !show.showsValues ||
      show.redacted(change, 'after', path).includes(SENSITIVE)
        ? 'once past its limit'
        : days === 0
          ? 'at an age of 0, so at once'
          : `once older than ${counted(days, 'day')}`;
    yield {
      change,
      path,
      restsOn: expiries.map((each) => each.path),
      severity: 'high',
      message: `${quote(show.path(path))} has no filter, so it expires every object in the bucket ${age}. That includes those stored now.`,
      remedies: [
        changing(
          [path.slice(0, 1)],
          'If it is meant for only some objects, give the rule a prefix, or limit it to old versions.',
        ),
      ],
    };
  }
}
