import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { jsonPieces } from '../../src/render/json.js';
import { FUZZ } from '../support/property.js';

test('the pieces of any data join to its JSON', () => {
  const item = fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined });
  const list = fc.array(item, { maxLength: 120, size: 'max' });
  const data = fc.dictionary(
    fc.string(),
    fc.oneof(item, list, fc.array(fc.record({ list, item }), { maxLength: 2 })),
    { maxKeys: 3 },
  );
  fc.assert(
    fc.property(data, (value) => {
      expect([...jsonPieces(value)].join('')).toBe(JSON.stringify(value));
    }),
    FUZZ,
  );
});
