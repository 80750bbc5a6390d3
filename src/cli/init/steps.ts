/* The pieces that the plan and apply workflows share. Each is YAML, indented for its place. */
import { loadYaml } from '../../model/load-yaml.cjs';
import type { Tool } from '../../roots/root.js';

export function scalar(text: string): string {
  return loadYaml().stringify(text, { singleQuote: true, lineWidth: 0 }).trimEnd();
}

export const CHECKOUT = `- uses: actions/checkout@v7
        with:
          persist-credentials: false`;

export const INSTALLERS: Record<Tool, string> = {
  terraform: 'hashicorp/setup-terraform@v4',
  tofu: 'opentofu/setup-opentofu@v2',
};

/** The inputs that select an apply's pull requests. `from` is the context that has `since`. */
export const mergeInputs = (from: string) => `since: \${{ ${from}.since }}
          pull-request: \${{ inputs.pull-request }}`;

export const ROLLBACK_INPUT = 'allow-rollback: ${{ inputs.allow-rollback }}';

export const script = (lines: readonly string[]) =>
  `run: |\n          ${lines.join('\n          ')}`;
export const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);
