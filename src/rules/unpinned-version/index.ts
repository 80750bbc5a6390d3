import { quote } from '../../model/prose.js';
import type { Plan } from '../../plan/plan.js';
import type { Presenter } from '../../redact/presenter.js';
import type { Rule, RuleFinding } from '../../review/rule.js';
import type { Floating } from '../../source/versions.js';
import {
  floatingModules,
  floatingProviders,
  type FloatingModule,
  type FloatingProvider,
} from './floating.js';

export const unpinnedVersion: Rule = {
  id: 'unpinned-version',
  check({ plan, audit, checkout, show }) {
    const { configuration } = plan;
    if (!configuration || !(audit || changesSomething(plan))) return [];
    return [
      ...floatingProviders(plan, configuration, checkout).map((it) => providerFinding(it, show)),
      ...floatingModules(configuration, checkout).map((it) => moduleFinding(it, show)),
    ];
  },
};

function changesSomething(plan: Plan): boolean {
  return plan.changes.some(({ kind }) => kind !== 'read');
}

function providerFinding(floating: FloatingProvider, show: Presenter): RuleFinding {
  const { provider, constraint, unlocked, location } = floating;
  const subject = show.name(provider);
  const lack = constraint
    ? `${quote(show.text(constraint))} has no upper bound`
    : 'no version constraint is set for it here';
  return {
    severity: 'low',
    subject,
    message: unlocked
      ? `Provider ${quote(subject)} is in no lock file, and ${lack}.`
      : `The plan shows no version constraint for provider ${quote(subject)}. Unless a lock file is committed, \`init\` takes the newest release.`,
    remedies: [{ text: 'Commit `.terraform.lock.hcl`, or bound the version with `~>`.' }],
    location,
  };
}

function describe(floating: Floating, show: Presenter): string {
  switch (floating.kind) {
    case 'no-version':
      return 'has no `version`, so `init` takes the newest release';
    case 'no-upper-bound':
      return `takes the newest release that fits ${quote(show.text(floating.constraint))}, which has no upper bound`;
    case 'no-ref':
      return `has no ${quote(floating.parameter)} in its source, so it follows whatever is newest`;
    case 'moving-ref':
      return `has a ${quote(floating.parameter)} that likely moves, as a branch does`;
  }
}

function moduleFinding(
  { address, floating, location }: FloatingModule,
  show: Presenter,
): RuleFinding {
  const subject = show.address(address);
  const text =
    'parameter' in floating
      ? `Set ${quote(floating.parameter)} in the source to a fixed release.`
      : 'Set `version` to one release, or bound it with `~>`.';
  return {
    severity: 'low',
    subject,
    message: `${quote(subject)} ${describe(floating, show)}.`,
    remedies: [{ text }],
    location,
  };
}
