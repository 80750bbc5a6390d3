/** Notices for when a plan was approved under another name, as approvals are tied to the name. */
import { withoutKeys } from '../model/address.js';
import { APPROVE_COMMAND, triesToApprove } from '../model/approval.js';
import { unique } from '../model/collections.js';
import { quote, quotedList, shorten } from '../model/prose.js';
import type { Report } from '../model/report.js';
import { commentLines } from './comment-lines.js';
import { encode } from './line-format.js';

const MAX_NOTICES = 3;

function decode(word: string): string {
  try {
    return decodeURIComponent(word);
  } catch {
    return word;
  }
}

/**
 * `posts` are the bodies of comments and reviews. These notices approve nothing. A review passes
 * the names that its own comment had in the last run, since any other name may be another job's.
 */
export function otherNameNotices(
  { plans }: Report,
  posts: readonly string[],
  formerNames?: readonly string[],
): string[] {
  const posted = posts
    .filter(triesToApprove)
    .flatMap((body) => commentLines(body))
    .map(({ text }) => text.slice(APPROVE_COMMAND.length).trim().split(' '))
    .flatMap(([, names = '', subjects = '']) =>
      names.split('+').map((plan) => ({ plan, subjects: subjects.split('+') })),
    );
  const known = new Set(plans.map(({ name }) => encode(name)));
  const former = formerNames && new Set(formerNames.map(encode));
  const elsewhere = posted.filter(
    ({ plan }) => !known.has(plan) && (former?.has(plan) ?? !/^\d+-plans$/.test(plan)),
  );

  const notices = plans.flatMap(({ name, approvals, changes }) => {
    // If a posted line has this plan's name, the other posted names belong to other plans.
    const isNamedAlike = posted.some(({ plan }) => plan === encode(name));
    const pending = approvals.filter(({ approved }) => !approved);
    if (pending.length === 0 || isNamedAlike) return [];
    const addresses = new Set(pending.map(({ address }) => address));
    const causes = changes.flatMap(({ address, rootCause = [], module = [], withModule = [] }) =>
      addresses.has(address) ? [address, rootCause, module, withModule].flat() : [],
    );
    const own = new Set(causes.flatMap((it) => [it, withoutKeys(it)]).map(encode));
    const isForAll = pending.some(({ covers }) => covers !== undefined);
    const others = unique(
      elsewhere
        .filter(({ subjects }) => isForAll || subjects.some((subject) => own.has(subject)))
        .map(({ plan }) => shorten(decode(plan), 150)),
    );
    const [other] = others;
    if (other === undefined) return [];
    const advice = former
      ? 'If the name differs in each run, give the plan a fixed `name`, or write `NAME=PATH` for each of several in `plan`. Then post the new line.'
      : `If it is the same plan, give both workflows the same name: ${quote(`name: ${other}`)} in this one. A re-run keeps the old name, so post the new line to apply now.`;
    return `An approval of the same change was posted under the plan name ${quotedList(others, 3)}, but here the plan is named ${quote(name)}, and approvals are tied to the name. ${advice}`;
  });
  return notices.slice(0, MAX_NOTICES);
}
