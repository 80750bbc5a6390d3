/* Tells a check that waits for approval when no relay will re-run it. In doubt it says nothing. */
import { readWorkflowFiles } from '../../github/files.js';
import { quote, quotedList } from '../../model/prose.js';
import { parseWorkflow, type Workflow } from '../../source/workflow.js';
import type { Step } from '../step.js';

/** Each event that brings an approval, with its type when one is given. */
const APPROVING = { issue_comment: 'created', pull_request_review: 'submitted' };
type Event = keyof typeof APPROVING;

/** The lines that matter in examples/relay.yml. Most users copy it, and then no YAML is parsed. */
const AS_PUBLISHED =
  /^on: \[issue_comment, pull_request_review\]\npermissions: \{ actions: write,.*\njobs:\n(?:(?!.*permissions).*\n)* +with: \{ mode: relay \}\n$/m;

function startsOn({ on }: Workflow, event: Event): boolean {
  return event in on && (on[event]?.types?.includes(APPROVING[event]) ?? true);
}

/** What is wrong with each relay of a workflow. Undefined stands for one that works. */
function faultsOf(step: Step, workflow: Workflow, events: Event[]): (string | undefined)[] {
  const lacking = events.filter((event) => !startsOn(workflow, event));
  const isCalled = 'workflow_call' in workflow.on;
  return Object.values(workflow.jobs ?? {}).flatMap(({ uses, steps = [], permissions }) => {
    const inputs = steps.find((it) => it.with?.mode === 'relay')?.with;
    if (!inputs || isCalled) {
      // A relay can be out of sight, in a workflow that is called or in an action that wraps it.
      const isWrapped = steps.some((it) => /^[.$]\/|plangate|relay/i.test(it.uses ?? ''));
      return lacking.length === 0 && (uses !== undefined || isWrapped) ? [undefined] : [];
    }
    if (lacking.length > 0)
      return [`does not start on ${quotedList(lacking)}. Add that to its \`on\``];
    if (
      typeof permissions === 'object' &&
      permissions.actions !== 'write' &&
      !inputs['github-token']
    )
      return ['lacks the permission `actions: write`. Add that'];
    const only = inputs.workflow?.replace(/.*\//, '') ?? '';
    return /^[^$]+\.ya?ml$/.test(only) && only !== step.context.workflow
      ? [`serves only ${quote(only)}. Remove its inputs \`workflow\` and \`job\``]
      : [undefined];
  });
}

/** Prose, or undefined if a relay is in place or may be. `byReview`: the Approve button counts. */
export async function missingRelay(step: Step, byReview: boolean): Promise<string | undefined> {
  const files = await readWorkflowFiles(step.github).catch(() => undefined);
  if (!files || files.some(({ text }) => AS_PUBLISHED.test(text))) return undefined;
  const events: Event[] = byReview ? ['issue_comment', 'pull_request_review'] : ['issue_comment'];
  const faults: { name: string; fault?: string }[] = [];
  for (const { name, text } of files.filter((it) => /relay|issue_comment/i.test(it.text))) {
    const workflow = parseWorkflow(text);
    if (!workflow?.jobs) return undefined;
    faults.push(...faultsOf(step, workflow, events).map((fault) => ({ name, fault })));
  }
  if (faults.some(({ fault }) => fault === undefined)) return undefined;
  const [first] = faults;
  const cause = first
    ? `The relay in ${quote(first.name)} will not re-run this check after an approval, because it ${first.fault ?? ''} on the default branch.`
    : 'Nothing will re-run this check after an approval, because the default branch has no relay workflow yet. `plangate init` writes one.';
  return `${cause} Until then, approve and then press "Re-run failed jobs" on the run's page.`;
}
