/* The pieces that the plan and apply workflows share. Each is YAML, indented for its place. */
import { stringify } from 'yaml';
import type { Tool } from '../../roots/root.js';

export function scalar(text: string): string {
  return stringify(text, { singleQuote: true, lineWidth: 0 }).trimEnd();
}

export const CHECKOUT = `- uses: actions/checkout@v7
        with:
          persist-credentials: false`;

export const INSTALLERS: Record<Tool, string> = {
  terraform: 'hashicorp/setup-terraform@v4',
  tofu: 'opentofu/setup-opentofu@v2',
};

export const VERIFY_INPUTS = `since: \${{ inputs.since }}
          pull-request: \${{ inputs.pull-request }}
          allow-rollback: \${{ inputs.allow-rollback }}`;
