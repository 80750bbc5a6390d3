import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { digestOf, digestOfJoined } from '../../src/policy/digest.js';

test('texts that are hashed in batches have the digest of the whole', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '"', '\\', '\n', '\0', 'é', '😀', '\ud800'),
  });
  const property = fc.property(fc.array(text, { maxLength: 160, size: 'max' }), (texts) => {
    expect(digestOfJoined(texts, '\n\n')).toBe(digestOf([texts.join('\n\n')]));
  });
  fc.assert(property, { seed: 1, numRuns: 100, examples: [[[]]] });
});
