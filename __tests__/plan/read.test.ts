import { describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { InputError } from '../../src/model/errors.js';
import { readChunks, readPlanFile } from '../../src/plan/read.js';
import { CASES, caseText, FIXTURES, planJson, resourceChange } from '../support/plans.js';
import { readCase, readJson, reviewCase, reviewJson } from '../support/review.js';

const CLEAN = caseText('local-file-permission').trim();
const sample = (name: string) => readFileSync(join(FIXTURES, 'not-a-plan', name));
const read = (input: string | Buffer) => readChunks([Buffer.from(input)], 'The file', () => true);
const changesIn = (input: string | Buffer) =>
  read(input).map((document) => 'plan' in document && document.plan.changes);

function refusalOf(input: string | Buffer): string {
  try {
    read(input);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  return 'accepted';
}

describe('a plan as people save it', () => {
  const pretty = JSON.stringify(JSON.parse(CLEAN), undefined, 2);
  const utf16 = (text: string) => Buffer.from(text, 'utf16le');
  test.each([
    ['with a BOM', `\ufeff${CLEAN}`],
    ['in UTF-16 LE', utf16(`\ufeff${CLEAN}\r\n`)],
    ['in UTF-16 BE', utf16(`\ufeff${CLEAN}`).swap16()],
    ['in UTF-16 without a BOM', utf16(CLEAN)],
    ['pretty-printed with CRLF', pretty.replaceAll('\n', '\r\n')],
    [
      'between wrapper lines',
      `[command]/bin/terraform-bin show -json p\n${CLEAN}\n::debug::stdout: ${CLEAN}\n::debug::stderr: \n::set-output name=stdout::${CLEAN}\n`,
    ],
    ['with a wrapper line straight after it', `${CLEAN}::debug::exitcode: 0`],
    ['after a Terragrunt prefix', `10:15:02.113 STDOUT [app] terraform: ${CLEAN}\n`],
    [
      'after a coloured prefix',
      `\x1b[0;90m10:15:02\x1b[0m \x1b[37mSTDOUT\x1b[0m terraform: ${CLEAN}\x1b[0m\n`,
    ],
    [
      'after a prefix, with another key first',
      `[app] {"applyable":true,${CLEAN.slice(1).replace('"applyable":true,', '')}`,
    ],
    ['after log lines', `10:15:01.000 INFO   Downloading configurations\n${pretty}\n`],
    ['after the text plan', `${caseText('policy-json-and-user-data', 'plan.txt')}\n${CLEAN}`],
  ])('%s', (_, input) => {
    expect(changesIn(input)).toEqual(changesIn(CLEAN));
  });

  test.each([
    'setup-terraform-v2-wrapper.txt',
    'simulated-utf16le-bom.json',
    'simulated-utf8-bom.json',
  ])('%s', (name) => {
    expect(changesIn(sample(name))).toMatchObject([
      [{ address: 'local_file.script', kind: 'replace' }],
    ]);
  });

  test('one plan a line, with the unit that each prefix names', () => {
    expect(read(sample('terragrunt-run-all.stdout.txt'))).toHaveLength(2);
    const prefixed = `09:00:00.000 STDOUT [net/vpc] tofu: ${CLEAN}\n09:00:01.000 STDOUT [db] tofu: ${CLEAN}\n`;
    expect(read(prefixed)).toMatchObject([{ unit: 'net/vpc' }, { unit: 'db' }]);
  });

  test('UTF-16 that is split inside a character', () => {
    const bytes = utf16(`\ufeff${caseText('hostile-keys')}`);
    const chunks = Array.from({ length: Math.ceil(bytes.length / 7) }, (_, index) =>
      bytes.subarray(index * 7, index * 7 + 7),
    );
    expect(readChunks(chunks, '', () => true)).toMatchObject([
      { plan: { changes: readCase('hostile-keys').changes } },
    ]);
  });

  // Parsing and writing big-numbers here would round it.
  test.each(CASES.filter((name) => name !== 'big-numbers'))(
    'with its keys sorted or reversed: %s',
    (name) => {
      const facts = ({ counts, changes, findings }: ReturnType<typeof reviewCase>) => ({
        counts,
        causes: changes.map(({ address, rootCause }) => [address, rootCause]),
        findings: findings.map(({ rule, address }) => `${rule} ${address}`).sort(),
      });
      for (const arrange of [(keys: string[]) => keys.sort(), (keys: string[]) => keys.reverse()]) {
        const text = JSON.stringify(JSON.parse(caseText(name)), (_, value) =>
          value && typeof value === 'object' && !Array.isArray(value)
            ? Object.fromEntries(arrange(Object.keys(value)).map((key) => [key, value[key]]))
            : value,
        );
        expect(facts(reviewJson(text))).toEqual(facts(reviewCase(name)));
      }
    },
  );
});

describe('what is not a plan is named, with the command that makes one', () => {
  const withChanges = (resource_changes: unknown) =>
    JSON.stringify({ ...planJson([]), resource_changes });
  test.each([
    ['state JSON', sample('show-state.json'), /is state JSON/],
    ['the JSON of no state', sample('show-without-plan-or-state.json'), /is state JSON/],
    ['a state file', sample('raw-state.json'), /is a state file/],
    ['a streaming log', sample('plan-streaming-log.jsonl'), /streaming log/],
    ['a binary plan', sample('binary.tfplan'), /binary plan/],
    ['a text plan', caseText('policy-json-and-user-data', 'plan.txt'), /as text/],
    ['a text plan without changes', caseText('no-changes', 'plan.txt'), /as text/],
    ['an empty file', '', /is empty/],
    ['white space', '\ufeff \r\n', /is empty/],
    ['an error', sample('show-failed.stderr.txt'), /error message/],
    [
      'a plan beside the error of another unit',
      `${CLEAN}\n10:00:00 ERROR [db] Module has finished with an error`,
      /error message/,
    ],
    ['a plan after the tail of another', `${CLEAN.slice(900)}\n${CLEAN}`, /piece of JSON/],
    ['a plan with stray brackets', `${CLEAN}}`, /piece of JSON/],
    ['a gzip file', gzipSync(CLEAN), /gzip/],
    ['other JSON', '{"name":"x"}', /not a plan/],
    ['a list of plans', `[${CLEAN}]`, /not a plan/],
    ['a newer format', CLEAN.replace('"1.2"', '"2.0"'), /format version 2.*Upgrade Plangate/],
    ['changes that are no list', withChanges({}), /`resource_changes`, expected array/],
    [
      'a change without actions',
      withChanges([{ address: 'a.b', change: {} }]),
      /resource_changes\[0\]\.change\.actions/,
    ],
    [
      'an action that is no string',
      withChanges([{ address: 'a.b', change: { actions: ['delete', 1] } }]),
      /change\.actions\[1\]`, expected string/,
    ],
    [
      'an index that is a list',
      withChanges([{ address: 'a.b', index: [], change: { actions: ['create'] } }]),
      /\.index`, expected another type/,
    ],
    [
      'a check without a status',
      JSON.stringify(planJson([], { checks: [{ address: { to_display: 'a.b' } }] })),
      /`checks\[0\]\.status`, expected string/,
    ],
    ['a null change', withChanges([null]), /resource_changes\[0\]/],
    [
      'an errored flag that is no boolean',
      JSON.stringify(planJson([], { errored: 'true' })),
      /`errored`/,
    ],
    ['two lists of changes', `${CLEAN.slice(0, -1)},"resource_changes":[]}`, /appears twice/],
  ])('%s', (_, input, what) => {
    expect(refusalOf(input)).toMatch(what);
    expect(refusalOf(input)).toContain('terraform show -json tfplan');
  });

  test('a missing file', () => {
    expect(() => readPlanFile(join(FIXTURES, 'absent.json'), { watches: () => false })).toThrow(
      /does not exist/,
    );
  });

  test('no refusal repeats the content', () => {
    expect(refusalOf('{"format_version":"1.2","variables":{"a":{"value":CANARY}}}')).not.toContain(
      'CANARY',
    );
  });

  test('a plan cut at any byte', () => {
    const accepted = [...CLEAN]
      .map((_, end) => end)
      .filter((end) => refusalOf(CLEAN.slice(0, end)) === 'accepted');
    expect(accepted).toEqual([]);
  });

  test('a plan that has lost its start, at any byte, before a whole one', () => {
    const outcomes = [...CLEAN.slice(0, -12)].map((_, start) =>
      refusalOf(`${CLEAN.slice(start + 1)}\n${CLEAN}`),
    );
    expect(outcomes).not.toContain('accepted');
  });

  test.each(['', '[unit] '])('a second plan cut at any byte, after the prefix %j', (prefix) => {
    const plan = JSON.stringify(planJson([resourceChange('a.b', 'delete')]));
    const cut = (end: number) => `${prefix}${plan}\n${prefix}${plan.slice(0, end + 1)}`;
    expect([...plan.slice(1)].map((_, end) => refusalOf(cut(end)))).not.toContain('accepted');
  });
});

describe('what survives the one pass', () => {
  test('of the no-ops: moves, imports, secrets and watched types', () => {
    const secret = { before: { key: 'kept-secret' }, before_sensitive: { key: true } };
    const plan = readJson(
      planJson([
        resourceChange('a.plain', 'no-op'),
        resourceChange('a.moved', 'no-op', {}, { previous_address: 'a.old' }),
        resourceChange('a.imported', 'no-op', { importing: { id: 'x' } }),
        resourceChange('a.secret', 'no-op', secret),
        resourceChange('watched.one', 'no-op'),
      ]),
      (type) => type === 'watched',
    );
    expect(plan.changes.map(({ kind }) => kind)).toEqual(['move', 'import']);
    expect(plan.markedValues).toEqual(['kept-secret']);
    expect(plan.unchanged('watched').map(({ address }) => address)).toEqual(['watched.one']);
    expect(plan.unchanged('a')).toEqual([]);
  });

  test('the live objects of a refresh-only plan', () => {
    expect(readCase('refresh-only').unchanged('aws_security_group')).toHaveLength(1);
  });

  test('dependencies under their whole address, also in 0.12', () => {
    const resources = [
      { address: 'a.b', mode: 'managed', type: 'a', name: 'b', index: 0, depends_on: ['a.c'] },
    ];
    const prior_state = {
      values: { root_module: { child_modules: [{ resources, address: 'module.m' }] } },
    };
    const plan = readJson(
      planJson([resourceChange('module.m.a.b[0]', 'replace')], { prior_state }),
    );
    expect([...plan.dependencies]).toEqual([['module.m.a.b[0]', ['a.c']]]);
  });

  test('nulls for absent sections, and keys from the future, are tolerated', () => {
    const nulls = {
      resource_drift: null,
      output_changes: null,
      prior_state: null,
      configuration: null,
      checks: null,
    };
    const plan = readJson(
      planJson([resourceChange('a.b', 'delete', { novel: 1 })], {
        ...nulls,
        format_version: '1.9',
        novel: [{}],
      }),
    );
    expect(plan.changes).toMatchObject([{ kind: 'destroy' }]);
  });
});
