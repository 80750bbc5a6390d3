/** The lines of a text log in which Terraform reports its progress. */
import { once } from '../model/collections.js';
import { addOutput, type RootLog, type ActionProgress, type Progress } from './root-log.js';
import { isHardStop } from './state.js';

const STEP = String.raw`[\p{L}\p{M}\w-]+(?:\[(?:\d+|"(?:[^"\\]|\\.)*")\])?`;
const ADDRESS = String.raw`${STEP}(?:\.${STEP})+`;
/** A pattern with Unicode classes is slow to build, and most runs read no log. */
const addressPatterns = once(() => ({
  hook: new RegExp(
    String.raw`^(${ADDRESS})(?: \((?:deposed object |\d+ deposed|deposed )\w*\))?: (\w+(?:\.\.\.| complete)|Still |Refreshing )(?: \[id=([ -~]+)\]$)?`,
    'u',
  ),
  output: new RegExp(String.raw`^(${ADDRESS}) \(local-exec\): (.*)`, 'u'),
  action: new RegExp(
    String.raw`^Action (?:(started|complete|failed): )?(${ADDRESS}) \(triggered by (?:(${ADDRESS})|CLI)\)`,
    'u',
  ),
}));
const HOOKS = new Map<string, Pick<Progress, 'operation' | 'stage'>>([
  ['Creating...', { operation: 'create', stage: 'started' }],
  ['Creation complete', { operation: 'create', stage: 'done' }],
  ['Modifying...', { operation: 'update', stage: 'started' }],
  ['Modifications complete', { operation: 'update', stage: 'done' }],
  ['Destroying...', { operation: 'delete', stage: 'started' }],
  ['Destruction complete', { operation: 'delete', stage: 'done' }],
]);
const ACTION_STAGES = new Map<unknown, ActionProgress['stage']>([
  ['started', 'started'],
  ['complete', 'done'],
  ['failed', 'failed'],
]);
const FORMS = [
  ['applied', /^(?:Apply|Destroy) complete! Resources: .*\d+ destroyed.*\.$/],
  // A failed plan can print `Plan: …` too, so that line does not show that planning finished.
  [
    'planned',
    /^(?:(?:Terraform|OpenTofu) will perform the following actions:|No changes\. |Saved the plan to: |You can apply this plan to save)/,
  ],
  ['failed', /^(?:Planning failed\.|(?:Terraform|OpenTofu) planned the following actions, but)/],
  ['start', /^(?:\[command\]|Initializing |Acquiring state lock|(?:Terraform|OpenTofu) used the )/],
  ['other', /^(?:::|##\[|Releasing state lock|Plan: \d|Changes to Outputs:)/],
] as const;

export type Status =
  | { kind: 'hook'; address: string; words: string; id?: string }
  | { kind: 'output'; address: string; text: string }
  | { kind: 'action'; address: string; trigger?: string; stage?: ActionProgress['stage'] }
  | { kind: (typeof FORMS)[number][0] | 'stop' };

/** An action without a stage is about to print its own output. */
export function statusOf(line: string): Status | undefined {
  const patterns = addressPatterns();
  const hook = patterns.hook.exec(line);
  if (hook) return { kind: 'hook', address: hook[1] ?? '', words: hook[2] ?? '', id: hook[3] };
  const [, provisioned, text = ''] = patterns.output.exec(line) ?? [];
  if (provisioned !== undefined) return { kind: 'output', address: provisioned, text };
  const [, stage, action, trigger] = patterns.action.exec(line) ?? [];
  if (action !== undefined)
    return { kind: 'action', address: action, trigger, stage: ACTION_STAGES.get(stage) };
  const kind = isHardStop(line) ? 'stop' : FORMS.find(([, form]) => form.test(line))?.[0];
  return kind && { kind };
}

export function noteStatus(log: RootLog, status: Status, line: string): void {
  if (status.kind === 'hook') {
    const { address, words, id } = status;
    const hook = HOOKS.get(words);
    // Old versions shorten a long id with dots.
    if (hook) log.progress.push({ address, ...hook, id: id?.includes('...') ? undefined : id });
    if (words === 'Refreshing ') log.isRefreshed = true;
  } else if (status.kind === 'action') {
    const { address, trigger, stage } = status;
    if (stage) log.actions.push({ address, trigger, stage });
  } else if (status.kind === 'applied') {
    const total = (verb: string) => Number(new RegExp(`(\\d+) ${verb}`).exec(line)?.[1] ?? 0);
    log.applied = {
      create: total('added'),
      update: total('changed'),
      delete: total('destroyed'),
    };
  } else if (status.kind === 'planned') log.isPlanned = true;
  else if (status.kind === 'output') addOutput(log, status.address, status.text);
  else if (status.kind === 'stop') log.stateProblem ??= 'stopped';
}
