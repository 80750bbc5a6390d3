import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Matcher } from '../../src/redact/matcher.js';
import { merged, type Range } from '../../src/redact/ranges.js';

const text = (maxLength: number) =>
  fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 1, maxLength, size: 'max' });

test('covers what a search for each needle covers, however many begin alike', () => {
  const property = fc.property(
    fc.array(text(9), { maxLength: 30 }),
    text(40),
    (needles, within) => {
      const matcher = new Matcher();
      for (const needle of needles) matcher.add(needle, false);
      const expected = needles.flatMap((needle) =>
        [...within].flatMap((_, at): Range[] =>
          within.startsWith(needle, at) ? [[at, at + needle.length]] : [],
        ),
      );
      expect(merged(matcher.rangesIn(within))).toEqual(merged(expected));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('finds a needle that starts with any character', () => {
  const matcher = new Matcher();
  for (const needle of ['пароль', '秘密の言葉', '😀key']) matcher.add(needle, false);
  expect(matcher.rangesIn('a пароль b 秘密の言葉 c 😀key')).toEqual([
    [2, 8],
    [11, 16],
    [19, 24],
  ]);
});
