/** Applies a gate's own `mask` to the reviews that other jobs saved. */
import { memoize } from '../model/collections.js';
import type { PlanReview } from '../model/review.js';
import { AddressBook } from './addresses.js';
import { Scrubber } from './scrubber.js';

/** Fields whose words are ours, and have to stay as the schema lists them. */
const VOCABULARY = new Set([
  'kind',
  'order',
  'pendingBecause',
  'cost',
  'rule',
  'severity',
  'language',
  'actions',
  'identity',
  'binding',
  'lossBinding',
  'ids',
  'named',
  'places',
]);

const ADDRESSES = new Set([
  'address',
  'module',
  'withModule',
  'movedFrom',
  'rootCause',
  'causedBy',
  'otherRoots',
  'sharesEditWith',
  'subject',
]);

/** One scrubber serves all the reviews of a gate, so that they share its cache. */
const scrubberOf = memoize((masks: readonly string[]) => new Scrubber([], masks));

/** Changes the review in place, since a gate holds hundreds that it has only just parsed. */
export function maskReview(review: PlanReview, masks: readonly string[]): PlanReview {
  if (masks.length === 0) return review;
  const scrubber = scrubberOf(masks);
  // Numbered as a job with the same masks numbers them, so that `verify` expects the same lines.
  const addresses = new AddressBook(scrubber);
  addresses.meet(review.changes.map(({ address }) => address));
  const mask = (value: unknown, key: string): unknown => {
    if (VOCABULARY.has(key)) return value;
    if (typeof value === 'string')
      return ADDRESSES.has(key) ? addresses.show(value) : scrubber.scrub(value);
    if (Array.isArray(value)) return value.map((item) => mask(item, key));
    if (typeof value !== 'object' || value === null) return value;
    const object = value as Record<string, unknown>;
    for (const name in object) object[name] = mask(object[name], name);
    return object;
  };
  return mask(review, '') as PlanReview;
}
