/* Where a backend keeps its state. */
import { KEY_SETTINGS } from '../source/state-settings.js';
import type { State } from './code.js';

/** The settings that say where a backend keeps a state: the store first, and the key last. */
const ADDRESSES: Partial<Record<string, string[]>> = {
  s3: ['bucket', 'key'],
  gcs: ['bucket'],
  azurerm: ['storage_account_name', 'container_name', 'key'],
};

/** Undefined for a whole backend, and empty for a blank one of a type that is not known here. */
export function missingSettings({ type = '', settings }: State): string[] | undefined {
  const missing = ADDRESSES[type]?.filter((name) => !settings.has(name)) ?? [];
  return missing.length > 0 || settings.size === 0 ? missing : undefined;
}

export const storeOf = ({ type = '', settings }: State) => settings.get(ADDRESSES[type]?.[0] ?? '');
export const keyOf = ({ settings }: State) =>
  KEY_SETTINGS.map((key) => settings.get(key)).find(Boolean);
