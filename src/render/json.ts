/* `JSON.stringify` in pieces, so that a report of many megabytes is never in memory as one text. */

/** Below this depth are a plan's changes and findings, each of which is small. */
const OPENED_LEVELS = 3;
const ITEMS_AT_ONCE = 50;

/** For plain data. Joined, the pieces are the text that `JSON.stringify` gives. */
export function* jsonPieces(value: unknown, depth = 0): Generator<string> {
  if (Array.isArray(value) && value.length > ITEMS_AT_ONCE) {
    for (let start = 0; start < value.length; start += ITEMS_AT_ONCE) {
      yield start === 0 ? '[' : ',';
      yield JSON.stringify(value.slice(start, start + ITEMS_AT_ONCE)).slice(1, -1);
    }
    yield ']';
  } else if (typeof value === 'object' && value !== null && depth < OPENED_LEVELS) {
    const isList = Array.isArray(value);
    const entries = Object.entries(value).filter(([, item]) => isList || item !== undefined);
    yield isList ? '[' : '{';
    for (const [index, [key, item]] of entries.entries()) {
      yield (index > 0 ? ',' : '') + (isList ? '' : `${JSON.stringify(key)}:`);
      yield* jsonPieces(item, depth + 1);
    }
    yield isList ? ']' : '}';
  } else yield JSON.stringify(value ?? null);
}
