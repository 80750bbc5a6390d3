import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { MAX_NESTING } from '../../src/plan/limits.js';
import {
  END_OF_INPUT,
  JsonScanner,
  OPEN_LIST,
  OPEN_OBJECT,
  ScanError,
} from '../../src/plan/scanner.js';
import { FUZZ } from '../support/property.js';

/** Cuts bytes at the given sizes, in turn, and hands each piece over in one reused buffer. */
function* chunked(bytes: Buffer, sizes: number[]): Generator<Uint8Array> {
  const buffer = Buffer.alloc(Math.max(...sizes));
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const length = bytes.copy(
      buffer,
      0,
      at,
      Math.min(bytes.length, at + sizes[turn % sizes.length]),
    );
    at += length;
    yield buffer.subarray(0, length);
  }
}

/** Enters containers down to `depth`, and takes what is below as text. */
function rebuild(scanner: JsonScanner, depth: number): unknown {
  if (depth > 0 && scanner.peek() === OPEN_LIST) {
    const items: unknown[] = [];
    scanner.elements(() => items.push(rebuild(scanner, depth - 1)));
    return items;
  }
  if (depth > 0 && scanner.peek() === OPEN_OBJECT) {
    const members: [string, unknown][] = [];
    scanner.members((key) => members.push([key, rebuild(scanner, depth - 1)]));
    return Object.fromEntries(members);
  }
  // Not caught below: text that the scanner accepted has to parse.
  return JSON.parse(scanner.text());
}

function scanned(bytes: Buffer, sizes: number[], depth: number): string {
  const scanner = new JsonScanner(chunked(bytes, sizes));
  try {
    const value = rebuild(scanner, depth);
    return scanner.peek() === END_OF_INPUT ? JSON.stringify(value) : 'refused';
  } catch (error) {
    if (error instanceof ScanError) return 'refused';
    throw error;
  }
}

function parsed(bytes: Buffer): string {
  try {
    return JSON.stringify(JSON.parse(bytes.toString()));
  } catch {
    return 'refused';
  }
}

const space = fc.constantFrom('', '', '', ' ', '\n', '\r\n\t ');
const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
const string = fc.oneof(
  fc.constantFrom('"__proto__"', '"\\\\"', '"\\"]}"', '"a\\/b"', '"resource_changes"'),
  fc.string({ unit: 'binary' }).map((text) => JSON.stringify(text)),
  fc.string().map((text) => `"${text.split('').map(escape).join('')}"`),
);
const number = fc.oneof(
  fc.integer().map(String),
  fc.constantFrom('-0', '0.5', '1e9', '1.25E-3', '2e+2'),
);
const padded = (text: fc.Arbitrary<string>) =>
  fc.tuple(space, text, space).map((parts) => parts.join(''));
const { json } = fc.letrec<{ json: string }>((tie) => ({
  json: padded(
    fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      fc.oneof(string, number, fc.constantFrom('true', 'false', 'null', '[ ]', '{\n}')),
      fc.array(tie('json'), { maxLength: 4 }).map((items) => `[${items.join()}]`),
      fc
        .array(fc.tuple(padded(string), tie('json')), { maxLength: 4 })
        .map((members) => `{${members.map((member) => member.join(':')).join()}}`),
    ),
  ),
}));
const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 5 });
const depth = fc.nat(5);

describe('agrees with JSON.parse', () => {
  test('on any white space, escapes, key order and chunk boundaries', () => {
    const property = fc.property(json, sizes, depth, (text, cuts, levels) => {
      const bytes = Buffer.from(text);
      expect(parsed(bytes)).not.toBe('refused');
      expect(scanned(bytes, cuts, levels)).toBe(parsed(bytes));
    });
    fc.assert(property, FUZZ);
  });

  test('on which damaged texts are still JSON', () => {
    const damage = fc.constantFrom('', ...'{}[]",:\\ 0-.eEtu\n\0x');
    const property = fc.property(
      json,
      fc.nat(),
      fc.nat(2),
      damage,
      sizes,
      depth,
      (text, at, removed, added, cuts, levels) => {
        const start = at % text.length;
        const bytes = Buffer.from(text.slice(0, start) + added + text.slice(start + removed));
        expect(scanned(bytes, cuts, levels)).toBe(parsed(bytes));
      },
    );
    fc.assert(property, FUZZ);
  });

  test('on every byte at every place in a string', () => {
    for (let byte = 0; byte < 256; byte++) {
      for (let place = 0; place < 5; place++) {
        const text = `["${'!#]'.padEnd(4).slice(0, place)}${String.fromCharCode(byte)}n",1]`;
        const bytes = Buffer.from(text, 'latin1');
        expect(scanned(bytes, [40], 0)).toBe(parsed(bytes));
      }
    }
  });

  test.each([
    '[1,]',
    '{"a":1,}',
    '[}',
    '{"a"}',
    '{"a":}',
    '01',
    '1.',
    '-',
    '"\\x"',
    '"\\u12g4"',
    'nul',
    '[1 2]',
    '"a\nb"',
  ])('in refusing %j', (text) => {
    for (const levels of [0, 2]) expect(scanned(Buffer.from(text), [1], levels)).toBe('refused');
  });
});

test.each([0, MAX_NESTING + 1])('nesting stops at the limit, with %i levels entered', (levels) => {
  const nested = (count: number) => Buffer.from('['.repeat(count) + ']'.repeat(count));
  expect(scanned(nested(MAX_NESTING), [64], levels)).not.toBe('refused');
  expect(() => rebuild(new JsonScanner(chunked(nested(MAX_NESTING + 1), [64])), levels)).toThrow(
    'too-deep',
  );
});

test('a value that never ends is refused at the size limit', () => {
  function* endless() {
    yield Buffer.from('"');
    for (const chunk = Buffer.alloc(2 ** 24, 'a'); ;) yield chunk;
  }
  expect(() => new JsonScanner(endless()).text()).toThrow('too-large');
});
