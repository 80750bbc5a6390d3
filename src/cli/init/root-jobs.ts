/* The jobs that select, plan and apply plain roots. They name no root: the run finds those. */
import type { Tool } from '../../roots/root.js';
import { CHECKOUT, INSTALLERS, VERIFY_INPUTS } from './steps.js';

export interface RootsSetup {
  /** `OWNER/REPO@REF`. */
  action: string;
  tools: readonly Tool[];
  /** There are so many roots that a job may get several. */
  batches: boolean;
}

const root = (key: string) => `\${{ matrix.root.${key} }}`;

function selectJob({ action }: RootsSetup, outputs: string, inputs = ''): string {
  return `  select:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      ${outputs}
    steps:
      ${CHECKOUT}
          fetch-depth: 0
      - uses: ${action}
        id: select
        with:
          mode: select${inputs}

`;
}

function matrixJob(id: string): string {
  return `  ${id}:
    name: ${id} ${root('name')}
    needs: select
    if: needs.select.outputs.roots != '[]'
    strategy:
      fail-fast: false
      matrix:
        root: \${{ fromJSON(needs.select.outputs.roots) }}
    runs-on: ubuntu-latest`;
}

function setUp({ tools, batches }: RootsSetup, login: string): string {
  const installs = tools.map(
    (tool) => `- uses: ${INSTALLERS[tool]}
        if: matrix.root.tool == '${tool}'
        with:
          ${tool}_version: \${{ matrix.root.version || 'latest' }}
          ${tool}_wrapper: false`,
  );
  const variables = batches
    ? ['JOB: ${{ toJSON(matrix.root) }}', 'TF_PLUGIN_CACHE_DIR: ${{ github.workspace }}/.terraform']
    : [
        `TF_WORKSPACE: ${root('workspace')}`,
        `TF_CLI_ARGS_init: ${root('init-args')}`,
        `TF_CLI_ARGS_plan: ${root('plan-args')}`,
      ];
  if (tools.length > 1) variables.unshift(`TOOL: ${root('tool')}`);
  return `env:
      ${variables.join('\n      ')}
    defaults:
      run:
        shell: bash # Named, so that a pipe fails when its first command does.${batches ? '' : `\n        working-directory: ${root('dir')}`}
    steps:
      ${CHECKOUT}
      # ${login}. OIDC needs \`id-token: write\` above.
      ${installs.join('\n      ')}`;
}

const script = (lines: readonly string[]) => `run: |\n          ${lines.join('\n          ')}`;
const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);

/** Runs the commands for each root of the job. One that fails does not stop the others. */
function forEachRoot(commands: readonly string[]): string[] {
  return [
    `mapfile -t roots < <(jq -c '(.roots // [.])[]' <<< "$JOB")`,
    `field() { jq -r --arg key "$1" '.[$key] // ""' <<< "\${roots[index]}"; }`,
    'mkdir -p "$TF_PLUGIN_CACHE_DIR"',
    'export TF_WORKSPACE TF_CLI_ARGS_init TF_CLI_ARGS_plan',
    'for index in "${!roots[@]}"; do',
    '  TF_WORKSPACE=$(field workspace) TF_CLI_ARGS_init=$(field init-args) TF_CLI_ARGS_plan=$(field plan-args)',
    '  cd "$GITHUB_WORKSPACE/$(field dir)"',
    ...indented(
      commands.map((line, at) => line + (at < commands.length - 1 ? ' &&' : ' || failed=1')),
    ),
    'done',
    'exit "${failed:-0}"',
  ];
}

/** The steps that run the tool, and the inputs that name what they wrote. */
function stepsOf({ tools, batches }: RootsSetup, planFlags: string) {
  const tool = tools.length > 1 ? '"$TOOL"' : tools.join();
  const file = (name: string) => (batches ? `"$index.${name}"` : name);
  const plan = [
    `${tool} init -input=false${batches ? ' -reconfigure' : ''} 2>&1 | tee ${file('plan.log')}`,
    `${tool} plan -input=false${planFlags} -out=${file('tfplan')} 2>&1 | tee -a ${file('plan.log')}`,
    `${tool} show -json ${file('tfplan')} > ${file('plan.json')}`,
  ];
  const apply = [`${tool} apply -input=false ${file('tfplan')} 2>&1 | tee ${file('apply.log')}`];
  const fileList = `- name: Name each root's files
        id: files
        ${script([
          'for file in plan.json plan.log apply.log; do',
          '  echo "${file/./-}<<END"',
          `  jq -r --arg file "$file" '.roots // [.] | to_entries[] | "\\(.value.name)=\\(.value.dir)/\\(.key).\\($file)"' <<< "$JOB"`,
          '  echo END',
          'done >> "$GITHUB_OUTPUT"',
        ])}
      `;
  const path = (name: string) =>
    batches ? `\${{ steps.files.outputs.${name.replace('.', '-')} }}` : `${root('dir')}/${name}`;
  return {
    plan: `${batches ? fileList : ''}- name: Plan\n        ${script(batches ? forEachRoot(plan) : plan)}`,
    apply: script(batches ? forEachRoot(apply) : apply),
    inputs: (log: string) =>
      [
        ...(batches ? [] : [`name: ${root('name')}`]),
        `plan: ${path('plan.json')}`,
        `log: ${path(log)}`,
      ].join('\n          '),
  };
}

export function rootPlanJobs(setup: RootsSetup): string {
  const { plan, inputs } = stepsOf(setup, ' -lock=false');
  const outputs = `roots: \${{ steps.select.outputs.roots }}
      names: \${{ steps.select.outputs.names }}`;
  return `${selectJob(setup, outputs)}${matrixJob('plan')}
    permissions:
      contents: read
    ${setUp(setup, 'Log in to your cloud here, read-only')}
      ${plan}
      # The plan holds secrets, so only its redacted review is uploaded, or its errors.
      - uses: ${setup.action}
        id: plangate
        if: \${{ !cancelled() }}
        with:
          mode: summarize
          ${inputs('plan.log')}
      - uses: actions/upload-artifact@v7
        if: \${{ !cancelled() && steps.plangate.outputs.report }}
        with:
          name: plangate-\${{ strategy.job-index }}
          path: \${{ steps.plangate.outputs.report }}
          overwrite: true
          if-no-files-found: error
`;
}

export function rootApplyJobs(setup: RootsSetup): string {
  const { plan, apply, inputs } = stepsOf(setup, '');
  const outputs = `# Not a root with no backend, with unlisted workspaces, or that depends on another.
      roots: \${{ steps.select.outputs.roots-to-apply }}`;
  return `${selectJob(setup, outputs, '\n          since: ${{ inputs.since }}')}${matrixJob('apply')}
    # Keep write credentials in the environment, and limit it to the branch above.
    environment: \${{ matrix.root.environment || 'production' }}
    concurrency:
      group: apply-${root('name')}
      # queue: max # Turn this on for github.com, or a newer merge cancels an apply that waits.
    permissions:
      contents: read
      pull-requests: write
    ${setUp(setup, 'Log in to your cloud here')}
      ${plan}
      - uses: ${setup.action}
        if: \${{ !cancelled() }} # After a failed plan, this tells the pull request why.
        with:
          mode: verify
          ${inputs('plan.log')}
          ${VERIFY_INPUTS}
      - name: Apply what was verified
        id: apply
        ${apply}
      - uses: ${setup.action}
        if: always() && steps.apply.outcome != 'skipped'
        with:
          mode: outcome
          ${inputs('apply.log')}
          since: \${{ inputs.since }}
          pull-request: \${{ inputs.pull-request }}
`;
}
