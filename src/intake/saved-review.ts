/* A saved review comes from a job that ran the pull request's code, so nothing in it is trusted. */
import * as z from 'zod';
import { once } from '../model/collections.js';
import { countChanges } from '../model/counts.js';
import { InputError } from '../model/errors.js';
import { markSavedRepeats } from '../model/overlaps.js';
import { formatPath } from '../model/path.js';
import { quote } from '../model/prose.js';
import { savedReviewSchema, type PlanReview, type SavedReview } from '../model/review.js';
import { classify } from '../plan/classify.js';

/** A gate checks thousands of changes, each with many optional fields. */
const compiledSchema = once(() => z.compile(savedReviewSchema()));

const REDO = 'Run the job with `mode: summarize` again, with the same version of Plangate as here.';

function contradiction({ changes, counts }: PlanReview): string | undefined {
  const mislabelled = changes.some(({ kind, actions, imported = false, movedFrom }) => {
    return (
      kind !==
      classify({ actions, mode: 'managed', importing: imported, previousAddress: movedFrom })
    );
  });
  if (mislabelled) return "a change's kind does not match its actions";
  const actual = countChanges(changes);
  const miscounted = Object.entries(actual).some(
    ([kind, count]) => counts[kind as keyof typeof actual] !== count,
  );
  return miscounted ? 'its counts do not match its changes' : undefined;
}

export function parseSavedReview(json: unknown, label: string): SavedReview {
  const result = compiledSchema().safeParse(json);
  if (!result.success) {
    const path = formatPath(
      (result.error.issues[0]?.path ?? []).filter((step) => typeof step !== 'symbol'),
    );
    const fault =
      path === 'schema'
        ? 'has a format version that this Plangate cannot read'
        : `is invalid at ${quote(path)}`;
    throw new InputError(`${label} is a saved review that ${fault}. ${REDO}`);
  }
  for (const plan of result.data.plans) {
    const fault = contradiction(plan);
    if (fault !== undefined)
      throw new InputError(`${label} is a saved review in which ${fault}. ${REDO}`);
    markSavedRepeats(plan.findings);
  }
  return result.data;
}
