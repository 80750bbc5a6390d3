/* A workflow or a composite action, as its file has it. Nothing is evaluated. */
import * as z from 'zod';
import { once } from '../model/collections.js';
import { loadYaml } from '../model/load-yaml.cjs';

/** A value that is an expression, or of another form, counts as not set. */
const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const fileSchema = once(() => {
  const text = lenient(z.union([z.string(), z.number(), z.boolean()]).transform(String));
  const map = lenient(z.record(z.string(), text));
  const names = z.union([z.string().transform((name) => [name]), z.array(z.string())]);
  const shared = {
    permissions: lenient(z.string().or(z.record(z.string(), text))),
    env: map,
    defaults: lenient(z.object({ run: z.object({ 'working-directory': text }) })),
  };
  const step = z.object({
    id: text,
    name: text,
    if: text,
    'continue-on-error': text,
    uses: text,
    run: text,
    'working-directory': text,
    with: map,
    env: map,
  });
  // One expression can give the whole strategy, and so the matrix.
  const strategy = z.preprocess(
    (value) => (typeof value === 'string' ? { matrix: value } : value),
    z.object({ matrix: z.unknown().optional(), 'fail-fast': text }),
  );
  const job = z.object({
    ...shared,
    if: text,
    uses: text,
    with: map,
    needs: lenient(names),
    strategy: lenient(strategy),
    steps: lenient(z.array(step)),
  });
  const filters = z.object({
    types: lenient(names),
    branches: lenient(names),
    tags: lenient(names),
    paths: lenient(names),
    'paths-ignore': lenient(names),
  });
  const events = z.record(z.string(), lenient(filters));
  const unfiltered = (list: string[]): z.infer<typeof events> =>
    Object.fromEntries(list.map((event) => [event, undefined]));
  return z.object({
    ...shared,
    on: names.transform(unfiltered).or(events).catch({}),
    jobs: lenient(z.record(z.string(), job)),
    runs: lenient(job),
  });
});

export type Workflow = z.infer<ReturnType<typeof fileSchema>>;
export type WorkflowJob = NonNullable<Workflow['runs']>;
export type WorkflowStep = NonNullable<WorkflowJob['steps']>[number];

/** Each job inherits the file's `permissions`, `env` and `defaults`. Undefined if it is not valid. */
export function parseWorkflow(text: string): Workflow | undefined {
  try {
    const data: unknown = loadYaml().parse(text, { logLevel: 'error' });
    // It is used only a few times, so compiling the schema would cost more than it saves.
    const workflow = fileSchema().parse(data, { jitless: true });
    for (const job of Object.values(workflow.jobs ?? {})) {
      job.permissions ??= workflow.permissions;
      job.defaults ??= workflow.defaults;
      job.env = { ...workflow.env, ...job.env };
    }
    return workflow;
  } catch {
    return undefined;
  }
}
