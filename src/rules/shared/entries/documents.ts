/* JSON and YAML inside a text. */
import { isObject, parseEmbedded, type Json } from '../../../values/json.js';
import { loadYaml } from '../../../model/load-yaml.cjs';

const MAX_YAML_LENGTH = 200_000;
const YAML_LIST = /^ *- /m;

/** Undefined if it is not YAML. Without aliases, what it returns has no cycles. */
function parseYaml(text: string): Json | undefined {
  const document = loadYaml().parseDocument(text, {
    schema: 'failsafe',
    uniqueKeys: false,
    logLevel: 'silent',
  });
  if (document.errors.length > 0) return undefined;
  return document.toJS({ maxAliasCount: 0 }) as Json;
}

/** Null for an empty text, and undefined for one that cannot be read. */
export function readDocument(text: string): Json | undefined {
  if (text.trim() === '') return null;
  try {
    return parseEmbedded(text) ?? (text.length > MAX_YAML_LENGTH ? undefined : parseYaml(text));
  } catch {
    // The parser throws on an alias, and on nesting that is too deep.
    return undefined;
  }
}

/** Both sides as data, if the old text holds a document with entries and the new one can be read. */
export function documentsIn(before: string, after: Json | undefined): [Json, Json] | undefined {
  const text = after ?? '';
  if (typeof text !== 'string') return undefined;
  const old = parseEmbedded(before) ?? (YAML_LIST.test(before) ? readDocument(before) : undefined);
  if (!Array.isArray(old) && !isObject(old)) return undefined;
  const planned = readDocument(text);
  return planned === undefined || typeof planned === 'string' ? undefined : [old, planned];
}
