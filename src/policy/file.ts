/* One policy file as it is written: valid in shape, and not yet laid over its base. */
import { policySchema, type PolicyFile } from './schema.js';
import { readSettings, type Settings } from './settings.js';

export const POLICY_FORMAT = { noun: 'policy', schema: policySchema, maxLength: 256_000 };

export type Layer = Settings<PolicyFile>;

export function readLayer(text: string, name: string): Layer {
  return readSettings(text, name, POLICY_FORMAT);
}
