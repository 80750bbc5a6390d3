/* Updates in a direction that the cloud does not go. */
import { MAJOR_UPGRADE_CONSENT } from '../../knowledge/common/one-way.js';
import type { Path } from '../../model/path.js';
import { quote } from '../../model/prose.js';
import type { ResourceChange } from '../../plan/plan.js';
import type { RuleContext } from '../../review/rule.js';
import { child } from '../../values/access.js';
import { attributeOf } from '../shared/updates/edits.js';
import type { Shape } from '../shared/updates/index.js';
import type { Failure } from './failure.js';

export function* failedUpdates(
  { show }: RuleContext,
  change: ResourceChange,
  shape: Shape,
): Iterable<Failure> {
  const edit = (path: Path) => attributeOf(show, path) + show.transition(change, path);
  const consent = child(change.after, MAJOR_UPGRADE_CONSENT);
  for (const { path, to, skips } of shape.versionMoves) {
    if (to === 'older') {
      yield {
        path,
        message: `Lowers ${edit(path)}. A downgrade in place is likely refused.`,
        advice: 'Write the version that runs now. To go back, build a new one beside it.',
      };
    } else if (skips) {
      yield {
        path,
        message: `Raises ${edit(path)}, which skips a release and is likely refused.`,
        advice: 'Upgrade by one release in each apply.',
      };
    } else if (to === 'major' && (consent === false || consent === null)) {
      yield {
        path,
        message: `A major upgrade is refused while ${quote(MAJOR_UPGRADE_CONSENT)} is off.`,
        advice: `If the upgrade is meant, set ${quote(`${MAJOR_UPGRADE_CONSENT} = true`)}.`,
        edits: {
          goal: 'If the upgrade is meant',
          settings: [{ path: [MAJOR_UPGRADE_CONSENT], value: 'true' }],
        },
      };
    }
  }
  for (const path of shape.shrunkStores) {
    yield {
      path,
      message: `Lowers ${edit(path)}. Storage rarely shrinks in place, so this is likely refused.`,
      advice: 'Keep the size, or move the data to a smaller one.',
    };
  }
  for (const { path } of shape.liftedLocks) {
    yield {
      path,
      message: `Changes ${edit(path)}, but that lock cannot be taken off, so this is likely refused.`,
      advice: `Keep ${attributeOf(show, path)} as it is.`,
    };
  }
}
