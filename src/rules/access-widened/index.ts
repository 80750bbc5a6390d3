import { mayWiden, wideningOf } from '../../analysis/access/index.js';
import { isRecreated } from '../../analysis/renames/index.js';
import { PERMISSION_FORMATS } from '../../knowledge/index.js';
import type { Rule } from '../../review/rule.js';
import { portFindings, settingFindings } from './exposure.js';
import { grantFindings, naming, trustFindings } from './permissions.js';
import { postponedFindings } from './postponed.js';

export const accessWidened: Rule = {
  id: 'access-widened',
  watches: PERMISSION_FORMATS.flatMap((it) =>
    it.format === 'statements' ? it.accounts.identity : [],
  ),
  *check(context) {
    const { plan, show } = context;
    const built = plan.changes.filter(
      ({ kind }) => kind === 'create' || kind === 'in-place' || kind === 'replace',
    );
    for (const change of built.filter(mayWiden)) {
      const { ports, settings, grants, trust } = wideningOf(plan, change);
      const count = ports.length + settings.length + grants.length + trust.length;
      if (count === 0 || isRecreated(plan, change)) continue;
      yield* portFindings(show, change, ports);
      yield* settingFindings(show, change, settings);
      const name = naming(show, (paths) => paths.map((path) => [change, path]));
      for (const found of [...grantFindings(grants, name), ...trustFindings(trust, name)])
        yield { ...found, change };
    }
    yield* postponedFindings(context);
  },
};
