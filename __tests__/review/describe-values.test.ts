import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { configResource, constants, planJson, resourceChange } from '../support/plans.js';
import { FUZZ } from '../support/property.js';
import { reviewJson, type Options } from '../support/review.js';

const changeOf = (entry: object, rest: object = {}, options: Options = {}) =>
  reviewJson(planJson([entry], rest), { rules: [], ...options }).changes[0];
const create = (after: object, rest: object = {}, address = 'acme_thing.main') =>
  resourceChange(address, 'create', { after, ...rest });
const deciding = ({ diff }: any) => diff.filter((d: any) => d.deciding).map((d: any) => d.path);
const written = (expressions: object) => ({
  configuration: { root_module: { resources: [configResource('acme_thing.main', expressions)] } },
});

describe('the values of a create', () => {
  test('are flat, without empty ones and repeated tags', () => {
    const after = {
      disk: [{ size: 8, kms: '' }],
      env: [{ name: 'MODE', value: 'fast' }],
      none: null,
      off: false,
      policy: JSON.stringify({ Statement: [{ Sid: 'Read', Action: 's3:Get*' }] }),
      tags: { a: 'x' },
      tags_all: { a: 'x', b: 'y' },
      zones: ['a', 'b'],
    };
    const { diff } = changeOf(create(after));
    expect(diff!.map(({ path, label, after }) => `${label ?? path} = ${after}`)).toEqual([
      'disk[0].size = 8',
      'env["MODE"].value = "fast"',
      'off = false',
      'policy.Statement["Read"] = { Sid = "Read", Action = "s3:Get*" }',
      'tags.a = "x"',
      'tags_all.b = "y"',
      'zones = ["a", "b"]',
    ]);
    expect(diff!.filter(({ before }) => before !== undefined)).toEqual([]);
  });

  test('hold an unknown only where it is written', () => {
    const entry = create({}, { after_unknown: { arn: true, vpc_id: true } });
    const config = written({ vpc_id: { references: ['aws_vpc.a.id', 'aws_vpc.a'] } });
    expect(changeOf(entry, config).diff).toEqual([
      { path: 'vpc_id', after: '(known after apply)' },
    ]);
    expect(changeOf(entry).diff).toEqual([]);
  });

  test('are counted past the limit, and a long map gives way', () => {
    const data = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`k${n}`, 'v']));
    const { diff, diffOmitted } = changeOf(create({ data, size: 3 }));
    expect([diff!.length, diffOmitted, diff!.at(-1)!.path]).toEqual([200, 101, 'size']);
  });

  test('keep only their paths when values are hidden', () => {
    const entry = create({ engine: 'pg', env: [{ name: 'MODE', value: 'fast' }] });
    expect(changeOf(entry, {}, { showValues: false }).diff).toEqual([
      { path: 'engine', after: '(hidden)' },
      { path: 'env[0].value', after: '(hidden)' },
    ]);
  });

  test('keep only their attributes in a plan without marks', () => {
    const old = { format_version: '0.1', terraform_version: '0.13.7' };
    expect(changeOf(create({ data: { key: 'v' } }), old).diff).toEqual([
      { path: 'data', after: '(hidden)' },
    ]);
  });

  test('do not give the keys of a copied secret document', () => {
    const secret = JSON.stringify({ 'inner-key': 'v' });
    const entry = create({ a: secret, b: secret }, { after_sensitive: { a: true } });
    expect(changeOf(entry).diff).toEqual([
      { path: 'a', after: '(sensitive)' },
      { path: 'b', after: '(sensitive)' },
    ]);
  });
});

test.each([['delete'], ['forget']])('a %s holds its old values', (action) => {
  const values = { engine: 'pg' };
  const entry = resourceChange('acme_thing.main', [action], { before: values, after: null });
  expect(changeOf(entry).diff).toEqual([{ path: 'engine', before: '"pg"', deciding: true }]);
});

describe('deciding values', () => {
  test('are a port and a source, even without configuration', () => {
    const after = {
      cidr_blocks: ['10.0.0.0/24'],
      description: 'For reports',
      from_port: 5432,
      to_port: 5432,
      retries: 3,
    };
    expect(deciding(changeOf(create(after)))).toEqual(['cidr_blocks', 'from_port']);
  });

  test.each([
    ['self', true],
    ['source', '10.0.0.0/8'],
    ['source_tags', ['balancer']],
  ])('have a source that is given as `%s`', (name, source) => {
    const after = { direction: 'in', port: 53, protocol: 'udp', type: 'rule', [name]: source };
    expect(deciding(changeOf(create(after)))).toContain(name);
  });

  test('are not tags, a repeated name, a flag that is off or a default', () => {
    const set = { flavour: 'mint', name: 'main', open: false, tags: { size: 'big' } };
    const change = changeOf(create({ ...set, size: 20 }), written(constants(set)));
    expect(deciding(change)).toEqual(['flavour']);
  });

  test('are what the caller of a module passed', () => {
    const expressions = { engine: { references: ['var.e'] }, size: { references: ['var.s'] } };
    const module = {
      resources: [configResource('acme_thing.main', expressions)],
      variables: { e: { default: 'pg' }, s: { default: 1 } },
    };
    const db = { source: './db', expressions: constants({ s: 500 }), module };
    const entry = create({ engine: 'pg', size: 500 }, {}, 'module.db.acme_thing.main');
    const config = { configuration: { root_module: { module_calls: { db } } } };
    expect(deciding(changeOf(entry, config))).toEqual(['size']);
  });
});

test('a marked secret shows nowhere that it is copied to, as a value, a key or a name', () => {
  const SECRET = 'Zq8-canary-71x';
  const text = fc.constantFrom(SECRET, `a ${SECRET}`, `one\n${SECRET}\n`, 'plain', 'name', 'value');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      text,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.array(fc.record({ name: text, value: tie('value') }), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3 }),
      tie('value').map((inner) => JSON.stringify([inner])),
    ),
  }));
  const actions = fc.constantFrom('create', 'update', 'delete');
  const property = fc.property(actions, value, value, (action, old, fresh) => {
    const entry = resourceChange('acme_thing.main', action, {
      before: action === 'create' ? null : { data: old, held: SECRET },
      after: action === 'delete' ? null : { data: fresh, held: SECRET },
      [action === 'delete' ? 'before_sensitive' : 'after_sensitive']: { held: true },
    });
    expect(JSON.stringify(changeOf(entry))).not.toContain('canary');
  });
  fc.assert(property, FUZZ);
});
