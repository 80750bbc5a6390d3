import { describe, expect, test } from '@jest/globals';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { CASES, planJson, resourceChange } from '../support/plans.js';
import { everyOutput } from '../support/report.js';
import { reviewCase, reviewJson, type Options } from '../support/review.js';

const SECRET = 'Zq8<k "w/9&+r\\xT4 é';
const base64 = (text: string | Buffer) => Buffer.from(text).toString('base64');
const hash = (algorithm: string, encoding: 'hex' | 'base64', text = SECRET) =>
  createHash(algorithm).update(text).digest(encoding);
const holder = (secret: unknown) =>
  resourceChange('vault.holder', 'no-op', {
    before: { value: secret },
    before_sensitive: { value: true },
  });
const edit = (after: object, rest: object = {}) =>
  resourceChange('app.main', 'update', { before: {}, after, ...rest });

/** What the diff shows of an attribute that holds `value`. A create and a destroy must hide as much. */
function shown(value: unknown, secret: unknown = SECRET, options?: Options): string {
  const [updated, ...others] = [
    edit({ data: value }),
    resourceChange('app.main', 'create', { after: { data: value } }),
    resourceChange('app.main', 'delete', { before: { data: value } }),
  ].map((change) =>
    reviewJson(planJson([holder(secret), change]), options)
      .changes[0].diff!.map(({ before, after, lines }) => lines?.join('\n') ?? after ?? before)
      .join('\n'),
  );
  const words = (text: string) => text.match(/\w+/g) ?? [];
  for (const other of others) expect(words(updated)).toEqual(expect.arrayContaining(words(other)));
  return updated;
}

test.each(CASES)('%s shows no marked canary', (name) => {
  const output = everyOutput(reviewCase(name)).replace(/CANARY-undeclared/g, '');
  expect(output).not.toMatch(/CANARY|Q0FOQVJZ|NBTkFSW|DQU5BUl|oLu\[FQOz/);
});

describe('a secret of an unchanged resource is scrubbed where it was copied', () => {
  test.each([
    ['as a substring', `a ${SECRET} b`],
    ['JSON-escaped', `a ${JSON.stringify(SECRET).slice(1, -1)} b`],
    [
      'as Go escapes JSON',
      `a ${JSON.stringify(SECRET).slice(1, -1).replace('<', '\\u003c').replace('&', '\\u0026')} b`,
    ],
    ['URL-encoded', `a ${encodeURIComponent(SECRET)} b`],
    [
      'URL-encoded in lower case',
      `a ${encodeURIComponent(SECRET).replace(/%../g, (code) => code.toLowerCase())} b`,
    ],
    ['form-encoded', `a ${encodeURIComponent(SECRET).replaceAll('%20', '+')} b`],
    ...['', '1', '12'].map((lead) => [
      `in base64 at offset ${lead.length}`,
      `a ${base64(`${lead}${SECRET}!`)} b`,
    ]),
    ['in base64 glued to a path', `a /v1/x${base64(SECRET)} b`],
    ['in URL-safe base64', `a ${Buffer.from(`???${SECRET}`).toString('base64url')} b`],
    ['in base64 twice', `a ${base64(base64(SECRET))} b`],
    ['in base64 of JSON', `a ${base64(JSON.stringify({ k: SECRET }))} b`],
    ['in gzip', `a ${base64(gzipSync(`x ${SECRET}`))} b`],
    ['in hexadecimal', `a ${Buffer.from(SECRET).toString('hex')} b`],
    ...['md5', 'sha1', 'sha256', 'sha512'].flatMap((algorithm) =>
      (['hex', 'base64'] as const).map((encoding) => [
        `as ${algorithm} in ${encoding}`,
        `a ${hash(algorithm, encoding)} b`,
      ]),
    ),
  ])('%s', (_, text) => {
    expect(shown(text)).toBe('"a (sensitive) b"');
  });

  test('in a run that is barely long enough for it, or shorter once it is packed', () => {
    const bare = base64(SECRET).replaceAll('=', '');
    expect(shown(`a ${bare} b`)).toBe('"a (sensitive) b"');
    const long = SECRET.repeat(20);
    expect(shown(`a x${base64(gzipSync(long))} b`, long)).toBe('"a (sensitive) b"');
  });

  test('in decoded user data, leaving the other lines', () => {
    expect(shown(base64(`#!/bin/sh\nlogin ${SECRET}\nstart`))).toBe(
      '+#!/bin/sh\n+login (sensitive)\n+start',
    );
  });

  test('in a map key and an instance key', () => {
    const change = resourceChange('app.main["k3y-s3cr3t"]', 'replace', {
      before: { m: { 'k3y-s3cr3t': 1 } },
      after: { m: {} },
      replace_paths: [['m', 'k3y-s3cr3t']],
    });
    expect(everyOutput(reviewJson(planJson([holder('k3y-s3cr3t'), change])))).not.toContain(
      's3cr3t',
    );
  });

  test('and the key of a sensitive map stays out of a forcing path', () => {
    const change = resourceChange('app.main', 'replace', {
      before: { m: { 'hidden-key': 1 } },
      after: { m: { 'hidden-key': 2 } },
      after_sensitive: { m: true },
      replace_paths: [['m', 'hidden-key']],
    });
    expect(everyOutput(reviewJson(planJson([change])))).not.toContain('hidden-key');
  });

  test('when only a part of it was copied', () => {
    expect(shown('use p4rt-of-json', JSON.stringify({ a: 'p4rt-of-json' }))).toBe(
      '"use (sensitive)"',
    );
    expect(
      shown('k:\n  MIIEvQIBADANBgkqhkiG9w0\n', 'head\nMIIEvQIBADANBgkqhkiG9w0\n'),
    ).not.toContain('MIIE');
    expect(shown('use in-the-url', 'db://app:in-the-url@host')).toBe('"use (sensitive)"');
    expect(shown({ pin: 48213377 }, 48213377)).toBe('(sensitive)');
  });

  test.each([
    [
      'a sensitive variable',
      {
        variables: { v: { value: SECRET } },
        configuration: { root_module: { variables: { v: { sensitive: true } } } },
      },
    ],
    [
      "a module's sensitive input",
      {
        configuration: {
          root_module: {
            module_calls: {
              m: {
                expressions: { v: { constant_value: SECRET } },
                module: { variables: { v: { sensitive: true } } },
              },
            },
          },
        },
      },
    ],
    [
      'a data source',
      {
        prior_state: {
          values: {
            root_module: {
              resources: [
                {
                  address: 'data.a.b',
                  mode: 'data',
                  type: 'a',
                  values: { v: SECRET },
                  sensitive_values: { v: true },
                },
              ],
            },
          },
        },
      },
    ],
    [
      'an unchanged output',
      {
        output_changes: {
          o: { actions: ['no-op'], before: SECRET, after: SECRET, after_sensitive: true },
        },
      },
    ],
    [
      "a provider's key",
      {
        configuration: {
          root_module: {},
          provider_config: { aws: { expressions: { secret_key: { constant_value: SECRET } } } },
        },
      },
    ],
  ])('from %s', (_, rest) => {
    expect(
      reviewJson(planJson([edit({ data: `a ${SECRET}` })], rest)).changes[0].diff,
    ).toMatchObject([{ after: '"a (sensitive)"' }]);
  });
});

describe('an unmarked value is hidden', () => {
  test.each([
    ['under a secret name', { db_password: 'hunt3r', apiKey: 'hunt3r', STRIPE_KEY: 'hunt3r' }],
    ['beneath one', { secrets: { anything: 'hunt3r' } }],
    ['in an environment list', [{ name: 'DB_PASSWORD', value: 'hunt3r' }]],
    [
      'in one inside JSON',
      JSON.stringify([{ environment: [{ name: 'API_TOKEN', value: 'hunt3r' }] }]),
    ],
    ['in one inside a heredoc', '\n[{"value": "hunt3r", "name": "SLACK_WEBHOOK_URL"}]'],
    ['in a pair with longer keys', [{ ParameterKey: 'DbPassword', ParameterValue: 'hunt3r' }]],
    ['in one inside YAML', 'env:\n  - name: API_TOKEN\n    value: hunt3r\n'],
    ['after a flag', ['run', '--password', 'hunt3r']],
    ['in a URL', 'postgres://app:hunt3r@db/main'],
    ['in a URL, holding its own signs', 'redis://:p@ss/hunt3r@cache:6379'],
    ['as the user of a URL', 'git::https://hunt3r@example.com/a.git'],
    ['in a query', 'https://example.com/?a=1&access_token=hunt3r&b=2'],
    ['in a script', 'set -e\nexport PGPASSWORD="hunt3r two"\n'],
    ['in a connection string', 'Server=db;User Id=app;Password=hunt3r;'],
    ['in a YAML block', 'a: 1\npassword: |\n  hunt3r\n'],
    [
      'as a private key',
      'x\n-----BEGIN RSA PRIVATE KEY-----\nhunt3r\n-----END RSA PRIVATE KEY-----',
    ],
    ['in a header', 'curl -H "X: Bearer hunt3r-abc-123"'],
  ])('%s', (_, value) => {
    expect(shown(value)).toContain('(sensitive)');
    expect(shown(value)).not.toContain('hunt3r');
  });

  test('when the other side is marked', () => {
    const change = edit({ a: 'new' }, { before: { a: 'old' }, before_sensitive: { a: true } });
    expect(reviewJson(planJson([change])).changes[0].diff).toEqual([
      { path: 'a', before: '(sensitive)', after: '(sensitive)' },
    ]);
  });

  test('when it is short, but the same resource marks it', () => {
    const change = edit({ a: 'x1', copy: 'x1' }, { after_sensitive: { a: true } });
    expect(reviewJson(planJson([change])).changes[0].diff).toMatchObject([
      { after: '(sensitive)' },
      { after: '(sensitive)' },
    ]);
  });

  test('when it is the checksum of a text that holds a secret, which is then no identity either', () => {
    const content = `token ${SECRET}`;
    const id = hash('sha1', 'hex', content);
    const review = reviewJson(
      planJson([holder(SECRET), edit({ content }, { before: { content, id } })]),
    );
    expect(everyOutput(review)).not.toContain(id);
    expect(review.changes[0].identity).toBeUndefined();
  });
});

describe('ordinary text stays whole', () => {
  test.each([
    ['a', 'a banana'],
    ['1', '10.1.1.1'],
    ['true', 'it is true'],
    ['prod', 'prod-eu'],
    ['us-east-1', 'arn:aws:sqs:us-east-1:1:q'],
    ['cart', 'a cartridge'],
  ])('beside the secret %j', (secret, text) => {
    expect(shown(text, secret)).toBe(`"${text}"`);
  });

  test.each([
    [
      {
        http_tokens: 'required',
        minimum_password_length: 14,
        authorization: 'NONE',
        hash_key: 'user',
      },
    ],
    [
      {
        secret: 'arn:aws:secretsmanager:eu-west-1:1:secret:db',
        action: 'secretsmanager:GetSecretValue',
      },
    ],
    ['ssh://git@example.com/a.git'],
  ])('%j', (value) => {
    expect(shown(value)).not.toContain('(sensitive)');
  });

  test('an instance key that a reference to a stored secret repeats', () => {
    const change = resourceChange('a.b["db-password"]', 'delete', {
      before: { secret: 'db-password' },
    });
    expect(reviewJson(planJson([change])).changes[0].address).toBe('a.b["db-password"]');
  });

  test('though a short secret is hidden where it is a word', () => {
    expect(shown('pin 4821.', '4821')).toBe('"pin (sensitive)."');
  });
});

describe('options', () => {
  test('a mask hides even a short or common text, in names too', () => {
    expect(shown('to prod', SECRET, { masks: ['prod'] })).toBe('"to (sensitive)"');
    expect(everyOutput(reviewCase('rds-replace-data-loss', { masks: ['main'] }))).not.toContain(
      'main',
    );
  });

  test('addresses that masks make equal stay apart', () => {
    const changes = ['a.b["north"]', 'a.b["south"]'].map((address) =>
      resourceChange(address, 'delete'),
    );
    const review = reviewJson(planJson(changes), { masks: ['north', 'south'] });
    expect(review.changes.map(({ address }) => address)).toEqual([
      'a.b["(sensitive)"]',
      'a.b["(sensitive 2)"]',
    ]);
  });

  test('without values, names remain', () => {
    const output = everyOutput(reviewCase('cascade-nested-modules', { showValues: false }));
    expect(output).toContain('cidr_block');
    expect(output).not.toMatch(/10\.\d\.\d\.0|vpc-\w{8}/);
  });

  test.each(['tf012-replace', 'tf013-replace'])(
    '%s has no marks, so it shows no values',
    (name) => {
      const { changes, outputs, notes } = reviewCase(name);
      const values = [...changes, ...outputs].flatMap(({ diff = [] }) =>
        diff.flatMap(({ before, after }) => [before, after]),
      );
      expect(new Set(values.filter((value) => value && value !== '(known after apply)'))).toEqual(
        new Set(['(hidden)']),
      );
      expect(notes[0]).toContain('Values are hidden');
    },
  );
});
