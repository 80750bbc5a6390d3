/* One side of a value as redacted text. Sensitivity is checked first, then unknowns, then shape. */
import { formatPath, type Path } from '../model/path.js';
import { SENSITIVE, UNKNOWN } from '../model/vocabulary.js';
import { child, hasMark, isEmpty } from '../values/access.js';
import { isObject, parseEmbedded, type Json, type JsonObject } from '../values/json.js';
import { descend, isMarked, valueOn, type Side, type Sides } from '../values/sides.js';
import type { Redaction } from './redaction.js';

export function display(sides: Sides, side: Side, path: Path, redaction: Redaction): string {
  const value = valueOn(sides, side) ?? null;
  if (side === 'after' && sides.afterUnknown === true) return UNKNOWN;
  if (value === null) return 'null';
  if (isMarked(sides)) return SENSITIVE;
  if (typeof value === 'boolean') return String(value);
  return Array.isArray(value) || isObject(value)
    ? displayMembers(value, sides, side, path, redaction)
    : displayScalar(value, path, redaction);
}

function displayMembers(
  value: Json[] | JsonObject,
  sides: Sides,
  side: Side,
  path: Path,
  redaction: Redaction,
): string {
  const unknown = side === 'after' ? sides.afterUnknown : undefined;
  const inner = (step: string | number) =>
    display(descend(sides, step), side, [...path, step], redaction);
  if (Array.isArray(value)) return `[${value.map((_, index) => inner(index)).join(', ')}]`;
  const keys = Object.keys(isObject(unknown) ? { ...value, ...unknown } : value);
  const members = keys
    .filter((key) => !isEmpty(child(value, key)) || hasMark(child(unknown, key)))
    .map((key) => `${displayKey(key, redaction)} = ${inner(key)}`);
  return members.length === 0 ? '{}' : `{ ${members.join(', ')} }`;
}

function displayKey(key: string, { scrubber }: Redaction): string {
  return formatPath([scrubber.scrub(key)]).replace(/^\[(.*)\]$/s, '$1');
}

function displayScalar(value: NonNullable<Json>, path: Path, redaction: Redaction): string {
  const text = typeof value === 'string' ? value : (value as number).toString();
  if (redaction.isSecretAt(text, path)) return SENSITIVE;

  const embedded = parseEmbedded(value);
  if (embedded) return `jsonencode(${display(unmarked(embedded), 'after', path, redaction)})`;
  const scrubbed = redaction.scrub(text, path);
  if (scrubbed === SENSITIVE) return SENSITIVE;
  return typeof value === 'string' ? JSON.stringify(scrubbed) : scrubbed;
}

function unmarked(value: Json): Sides {
  return {
    before: value,
    after: value,
    afterUnknown: false,
    beforeSensitive: false,
    afterSensitive: false,
  };
}
