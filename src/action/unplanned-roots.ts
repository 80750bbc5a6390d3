/* What the gate says of the roots that `mode: select` could give no true plan for. */
import { countChanges } from '../model/counts.js';
import { quotedList } from '../model/prose.js';
import type { PlanReview } from '../model/review.js';
import { FIXES } from '../roots/advice.js';
import type { Expected } from './expected.js';

const MAX_NAMED = 10;

function reviewOfRemoved(name: string): PlanReview {
  return {
    name,
    errored: false,
    complete: true,
    counts: countChanges([]),
    changes: [],
    outputs: [],
    findings: [
      {
        rule: 'root-removed',
        severity: 'high',
        message:
          'This root is deleted, so no plan will destroy its objects. Any that exist keep running, with no code to manage them.',
        remedies: [
          {
            text: 'Restore it, and first merge a pull request that removes only its resources. If it is empty already, or has only moved, approve this.',
          },
        ],
      },
    ],
    notes: [],
  };
}

export function withUnplannedRoots(
  reviews: readonly PlanReview[],
  { removed = [], unlisted = [] }: Partial<Expected> = {},
) {
  const has = unlisted.length === 1 ? 'has' : 'have';
  const problem = `${quotedList(unlisted, MAX_NAMED)} ${has} workspaces or var files that nobody listed, so no real environment was planned. ${FIXES.environments}`;
  // What such a root's plan lists would mislead, and so would its verdict.
  const real = reviews.filter(({ name }) => !unlisted.includes(name));
  return {
    reviews: [...real, ...removed.map(reviewOfRemoved)],
    problems: unlisted.length > 0 ? [problem] : [],
  };
}
