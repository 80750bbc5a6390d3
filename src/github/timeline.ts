/* What only a pull request's timeline tells about its approvals. GraphQL lacks Copilot's events. */
import * as z from 'zod';
import type { GitHub } from './client.js';
import { itemsOf, word } from './replies.js';

const EVENT = z.lazy(() =>
  z.object({
    event: z.string().optional(),
    actor: z.object({ login: word.optional() }).nullish(),
    user: z.object({ login: word.optional() }).nullish(),
    requested_reviewer: z.object({ login: word.optional() }).nullish(),
    requested_team: z.object({ slug: word.optional() }).nullish(),
    dismissed_review: z
      .object({
        state: z.string(),
        review_id: z.number(),
        dismissal_commit_id: z.string().nullish(),
      })
      .nullish(),
  }),
);

export interface Timeline {
  /** Who first set Copilot to work. Null for a deleted account. */
  copilotRequester?: string | null;
  /** The ids of approving reviews that were dismissed as stale by a push, not by a person. */
  staleReviews: string[];
  /** The logins that were ever asked for a review or gave one, and the slugs of the teams asked. */
  asked: { users: string[]; teams: string[] };
}

export async function readTimeline(github: GitHub, number: number): Promise<Timeline> {
  const parameters = { ...github.repo, issue_number: number, per_page: 100 };
  const events = await github.call(
    { to: `read the timeline of pull request ${number}`, needs: 'pull-requests: read' },
    (octokit) =>
      itemsOf(octokit.paginate(octokit.rest.issues.listEventsForTimeline, parameters), EVENT),
  );
  const start = events.find(({ event }) => event === 'copilot_work_started');
  return {
    copilotRequester: start?.actor && start.actor.login,
    asked: {
      users: events.flatMap(
        ({ event, user, requested_reviewer: asked }) =>
          (event === 'reviewed' ? user : asked)?.login ?? [],
      ),
      teams: events.flatMap(({ requested_team: team }) => team?.slug ?? []),
    },
    staleReviews: events.flatMap(({ dismissed_review: review }) =>
      review?.dismissal_commit_id && review.state === 'approved' ? String(review.review_id) : [],
    ),
  };
}
