/*
 * What `mode: select` tells the gate, from the output `names` to the input `expect`. It is one
 * JSON array, so that no part of it can be left unwired: a name for each plan that is due, and an
 * object for each root that the gate has to speak of.
 */
import { deflateRawSync, inflateRawSync } from 'node:zlib';

export interface Expected {
  plans: string[];
  removed: string[];
  /** Roots with environments that nobody listed. Their plan is of none of them. */
  unlisted: string[];
}

const MARKS = ['removed', 'unlisted'] as const;
/** An input is an environment variable, and Linux starts no process with one over 128 KiB. */
const MAX_PLAIN_BYTES = 120_000;
const MAX_UNPACKED_BYTES = 2 ** 24;

export function formatExpected(expected: Expected): string {
  const marks = MARKS.flatMap((mark) => expected[mark].map((name) => ({ [mark]: name })));
  const text = JSON.stringify([...expected.plans, ...marks]);
  if (Buffer.byteLength(text) <= MAX_PLAIN_BYTES) return text;
  return JSON.stringify([{ packed: deflateRawSync(text).toString('base64') }]);
}

function textAt(item: unknown, key: string): string | undefined {
  const value: unknown = typeof item === 'object' && item ? Reflect.get(item, key) : undefined;
  return typeof value === 'string' ? value : undefined;
}

function unpacked(packed: string): unknown {
  try {
    const options = { maxOutputLength: MAX_UNPACKED_BYTES };
    return JSON.parse(inflateRawSync(Buffer.from(packed, 'base64'), options).toString());
  } catch {
    return undefined;
  }
}

/** Undefined if it has another form. */
export function parseExpected(json: unknown): Expected | undefined {
  const packed = Array.isArray(json) && json.length === 1 ? textAt(json[0], 'packed') : undefined;
  const items = packed === undefined ? json : unpacked(packed);
  if (!Array.isArray(items)) return undefined;
  const plans = items.filter((item) => typeof item === 'string');
  const [removed = [], unlisted = []] = MARKS.map((mark) =>
    items.flatMap((item) => textAt(item, mark) ?? []),
  );
  const isWhole = plans.length + removed.length + unlisted.length === items.length;
  return isWhole ? { plans, removed, unlisted } : undefined;
}
