import { createHash } from 'node:crypto';
import { batched } from '../model/collections.js';
import { hashOf } from '../model/hash.js';

const FORMAT_VERSION = 1;
const DIGITS = 24;
const TEXTS_AT_ONCE = 50;

/** Fields hold no objects, so their JSON has only one form. An absent field becomes `null`. */
export type Field = string | number | undefined | readonly Field[];

export function digestOf(fields: readonly Field[]): string {
  const canonical = JSON.stringify([FORMAT_VERSION, ...fields]);
  return hashOf(canonical).slice(0, DIGITS);
}

/** `digestOf([texts.join(separator)])`, without the copies of a text of many megabytes. */
export function digestOfJoined(texts: readonly string[], separator: string): string {
  const hash = createHash('sha256').update(`[${FORMAT_VERSION},"`);
  for (const [index, batch] of batched(texts, TEXTS_AT_ONCE).entries())
    hash.update(JSON.stringify((index > 0 ? separator : '') + batch.join(separator)).slice(1, -1));
  return hash.update('"]').digest('hex').slice(0, DIGITS);
}
