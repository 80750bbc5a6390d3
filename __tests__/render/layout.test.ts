/* How changes are grouped, ordered and named, on reviews that are made for the purpose. */
import { describe, expect, test } from '@jest/globals';
import type { AttributeDiff, Change, Finding, PlanReview } from '../../src/model/review.js';
import { maskReview } from '../../src/redact/saved-masks.js';
import { inOneWording } from '../../src/redact/saved.js';
import { annotationsOf } from '../../src/render/annotations.js';
import { renderTerminal } from '../../src/render/terminal.js';
import { planJson, resourceChange } from '../support/plans.js';
import {
  breaches,
  commentOf,
  everyOutput,
  reportOf,
  summaryOf,
  unfolded,
} from '../support/report.js';
import { reviewCase, reviewJson } from '../support/review.js';

const ENVIRONMENTS = ['dev', 'stage', 'prod'].flatMap((stage) =>
  ['eu', 'us', 'ap', 'sa'].map((region) => `${stage}-${region}`),
);
const LINKS = { fileUrl: 'https://example.com/blob/1', runUrl: 'https://example.com/run' };

const times = (text: string, part: string) => text.split(part).length - 1;
const range = (count: number) => Array.from({ length: count }, (_, index) => index);
const planOf = (name: string, changes: object[]) => reviewJson(planJson(changes), { name });
const inEach = (changes: (name: string) => object[]) =>
  reportOf(ENVIRONMENTS.map((name) => planOf(name, changes(name))));
const forced = (address: string, attribute: string, before: unknown, after: unknown) =>
  resourceChange(address, 'replace', {
    before: { [attribute]: before },
    after: { [attribute]: after },
    replace_paths: [[attribute]],
  });
const updated = (address: string, before: object, after: object) =>
  resourceChange(address, 'update', { before, after });
const port = (to = 8080) => forced('aws_lb_target_group.svc', 'port', 80, to);

function reviewWith(
  address: string,
  action: 'create' | 'update' | 'replace' | 'delete',
  own: Partial<Change>,
) {
  const review = planOf('prod', [resourceChange(address, action)]);
  Object.assign(review.changes[0], { explanations: [] }, own);
  review.findings = review.findings.filter(({ rule }) => rule !== 'risky-default');
  return review;
}

function withFindings(review: PlanReview, findings: Partial<Finding>[]): PlanReview {
  for (const finding of findings)
    review.findings.push({ rule: 'access-widened', severity: 'high', message: '', ...finding });
  return review;
}

describe('one edit in twelve environments', () => {
  test('is one row, and the plan that also loses its database is called out', () => {
    const database = forced('aws_db_instance.main', 'storage_encrypted', false, true);
    const open = unfolded(
      commentOf(inEach((name) => (name === 'prod-eu' ? [port(), database] : [port()]))),
    );
    expect(open).toContain('**13 replace** in 12 plans');
    expect(times(open, 'Changing `port` from `80` to `8080`')).toBe(1);
    expect(open).toContain('- `aws_db_instance.main` in `prod-eu` is replaced, and loses');
    expect(open).toContain(
      '**`prod-eu` differs from the 11 plans that are alike.** Also changes `aws_db_instance.main`.',
    );
  });

  test('shows the one value that differs, and whose it is', () => {
    const open = unfolded(commentOf(inEach((name) => [port(name === 'prod-us' ? 9090 : 8080)])));
    expect(open).toContain('`port` from `80` to `8080` (but from `80` to `9090` in `prod-us`)');
    expect(open).toContain('Not the same for `aws_lb_target_group.svc`.');
  });

  test('names the plan that the edit misses', () => {
    const other = updated('thing.a', { size: 1 }, { size: 2 });
    const comment = commentOf(inEach((name) => (name === 'dev-ap' ? [other] : [other, port()])));
    expect(comment).toContain('replaces `aws_lb_target_group.svc` in all plans but `dev-ap`.');
    expect(comment).toContain('Leaves alone `aws_lb_target_group.svc`.');
  });

  test('is the same where only names and ids differ, and the summary has each', () => {
    const report = inEach((name) => [
      forced('aws_lb_target_group.svc', 'name', `${name}-old`, `${name}-new`),
      updated('thing.a', { vpc: `vpc-0a1b2c3d${ENVIRONMENTS.indexOf(name)}` }, { vpc: 'none' }),
    ]);
    const comment = commentOf(report);
    expect(comment).not.toMatch(/\bdiffers\b/i);
    expect(unfolded(comment)).toContain('from `prod-eu-old` to `prod-eu-new` (as in `prod-eu`)');
    expect(times(comment, '- name =')).toBe(1);
    expect(times(comment, '- vpc =')).toBe(1);
    expect(times(comment, 'Names and ids are shown as in `prod-eu`.')).toBe(2);
    for (const text of [summaryOf(report), renderTerminal(report, { color: false, full: true })]) {
      for (const name of ENVIRONMENTS) expect(text).toContain(`"${name}-new"`);
      expect(times(text, '- vpc =')).toBe(12);
    }
  });

  test("calls out a plan that uses another plan's name", () => {
    const target = (name: string) => (name === 'prod-eu' ? 'dev-eu' : name);
    const report = inEach((name) => [forced('thing.a', 'bucket', 'old', `${target(name)}-data`)]);
    expect(unfolded(commentOf(report))).toMatch(
      /\(but from `old` to `dev-eu-data` in [^)]*`prod-eu`/,
    );
  });

  test('calls out no plan where each has a value of its own, and still shows them all', () => {
    const comment = commentOf(inEach((name) => [port(9000 + ENVIRONMENTS.indexOf(name))]));
    expect(comment).not.toMatch(/\bdiffers\b/i);
    expect(times(comment, 'Changing `port` in 12 ways')).toBe(1);
    for (const index of range(12)) expect(comment).toContain(String(9000 + index));
  });

  test('groups findings, but never two accounts', () => {
    const reviews = ENVIRONMENTS.map((name) =>
      withFindings(planOf(name, [updated('thing.a', { a: 1 }, { a: 2 })]), [
        {
          address: 'thing.a',
          message: `Lets \`${name}-role\` of \`${name === 'prod-sa' ? 999988887777 : 111122223333}\` in.`,
        },
      ]),
    );
    const open = unfolded(commentOf(reportOf(reviews)));
    expect(times(open, 'Lets `')).toBe(2);
    expect(open).toContain('`thing.a` in `prod-sa`: Lets `prod-sa-role` of `999988887777` in.');
  });
});

test('a new tag on 55 objects is told once, beside the other edits of some', () => {
  const changes = range(55).map((index) =>
    updated(
      `thing_${index % 5}.n${index}`,
      { tags_all: { team: 'a' }, size: 1 },
      { tags_all: { team: 'a', owner: 'platform' }, size: index < 2 ? index + 2 : 1 },
    ),
  );
  const report = reportOf(planOf('prod', changes));
  const comment = commentOf(report);
  expect(times(unfolded(comment), 'platform')).toBe(1);
  expect(unfolded(comment)).toContain(
    '- Setting `tags_all.owner` to `platform` updates 55 objects.',
  );
  expect(unfolded(comment)).toContain('- Changing `size` from `1` to `3` updates `thing_1.n1`.');
  expect(comment).toMatch(/<summary>55 in-place changes<[^]*\n53 objects \(/);
  expect(summaryOf(report)).toContain('`thing_4.n54`');
});

test('drift of several objects is one event, whose code says whom it is for', () => {
  const addresses = range(4).map((index) => `aws_iam_role.r${index}`);
  const plan = planJson(
    addresses.map((address) => resourceChange(address, 'create')),
    { resource_drift: addresses.map((address) => resourceChange(address, 'delete')) },
  );
  const comment = commentOf(reportOf(reviewJson(plan)));
  expect(times(comment, 'Deleted outside Terraform')).toBe(1);
  expect(unfolded(comment)).toContain('- 4 objects (');
  expect(comment).toContain('This code is for `aws_iam_role.r0`.');
});

test('a removed module is one event, and what holds data in it is named', () => {
  const inside = ['aws_s3_bucket.main', ...range(6).map((index) => `aws_iam_policy.p${index}`)];
  const changes = inside.map((address) => resourceChange(`module.files.${address}`, 'delete'));
  const open = unfolded(commentOf(reportOf(planOf('prod', changes))));
  expect(open).toContain('> Removing `module.files` destroys 7 objects.');
  expect(open).toContain(
    '🔴 **Data lost**\n- `module.files.aws_s3_bucket.main` is destroyed, and loses',
  );
});

test.each([
  ['comment', commentOf],
  ['summary', summaryOf],
])('the loss of thousands of module instances keeps its entry in the %s', (_, render) => {
  const changes = range(3000).map((index) =>
    forced(
      `module.${'tenant'.repeat(30)}[${index}].aws_s3_bucket.b${index % 3}`,
      'bucket',
      'a',
      'b',
    ),
  );
  const text = render(reportOf(planOf('prod', changes)));
  expect(unfolded(text)).toMatch(
    /🔴 \*\*Data lost\*\*\n- Each of .*b0` ×1,000 .*b2` ×1,000 .*is replaced/,
  );
});

describe('the order', () => {
  const named = (address: string, name: string) => forced(address, 'name', name, `new-${name}`);

  test('is by cost, with everything to consent to above the approval', () => {
    const report = reportOf(
      planOf('prod', [
        forced('aws_db_parameter_group.a', 'family', 'postgres15', 'postgres16'),
        named('aws_security_group.a', 'shop-group'),
        named('aws_lb.a', 'shop-front'),
        named('aws_dynamodb_table.a', 'shop-carts'),
      ]),
    );
    const order =
      /loses data[^]*Data lost[^]*shop-carts[^]*Downtime[^]*shop-front[^]*Access is interrupted[^]*shop-group[^]*Also replaced[^]*aws_db_parameter_group[^]*To approve[^]*Each object, and what forces it/;
    for (const text of [
      commentOf(report),
      summaryOf(report),
      renderTerminal(report, { color: false }),
    ])
      expect(text).toMatch(order);
    expect(unfolded(commentOf(report).split('**To approve**')[1])).not.toContain('aws_');
  });

  test('only counts the lesser ones of many, and never the worst', () => {
    const others = range(15).map((index) => named(`thing_${index}.a`, `n${index}`));
    const stores = ['aws_dynamodb_table', 'aws_ecr_repository', 'aws_sqs_queue'].map((type) =>
      named(`${type}.a`, `shop-${type}`),
    );
    const comment = commentOf(reportOf(planOf('prod', [...others, ...stores])));
    const open = unfolded(comment);
    expect(open).toContain(
      '- `aws_dynamodb_table.a` (`shop-aws_dynamodb_table`) is replaced, and loses',
    );
    expect(open).toContain(
      '- `aws_ecr_repository.a` (`shop-aws_ecr_repository`) is replaced, and loses',
    );
    expect(open).toContain('- The messages of `aws_sqs_queue` (`shop-aws_sqs_queue`).');
    expect(open).not.toContain('thing_14.a');
    expect(comment).toContain('`thing_14.a`');
  });

  test('has a `moved` block unfolded above the approval, even beside another destroy', () => {
    const other = planOf('other', [resourceChange('aws_s3_bucket.z', 'delete')]);
    const comment = commentOf(reportOf([other, reviewCase('rename-without-moved')]));
    expect(unfolded(comment)).toMatch(/look like renames[^]*Data lost[^]*moved \{[^]*To approve/);
  });

  test('has an update that needs approval before a replacement', () => {
    const review = withFindings(planOf('prod', [port(), updated('thing.a', { a: 1 }, { a: 2 })]), [
      { rule: 'data-loss', address: 'thing.a', message: 'Drops a column.' },
    ]);
    expect(commentOf(reportOf(review))).toMatch(
      /`thing.a` will lose data[^]*Drops a column[^]*`aws_lb_target_group.svc` is replaced/,
    );
  });
});

describe("an owner's name", () => {
  const table = (plan: string) => forced('aws_dynamodb_table.a', 'hash_key', 'id', plan);
  const inPlan = (name: string, given = {}) => {
    const change = table('key');
    for (const side of [change.change.before, change.change.after])
      Object.assign(side, { name: `shop-${name}-carts` });
    return reviewJson(planJson([change]), { name, ...given });
  };

  test("is production's first, where environments share an entry", () => {
    const open = unfolded(commentOf(reportOf(ENVIRONMENTS.map((name) => inPlan(name)))));
    expect(open).toMatch(
      /`aws_dynamodb_table.a` \(`shop-prod-eu-carts`, .* and 4 more\) is replaced/,
    );
  });

  test('goes with the values, also from a saved review, and obeys masks', () => {
    const saved = inPlan('prod', { bothWordings: true });
    expect(everyOutput(inOneWording(saved, true))).toContain('shop-prod-carts');
    const hidden = [
      inPlan('prod', { showValues: false }),
      inOneWording(saved, false),
      inPlan('prod', { masks: ['carts'] }),
      maskReview(inOneWording(structuredClone(saved), true), ['carts', 'data']),
    ];
    for (const review of hidden) {
      expect(everyOutput(review)).not.toContain('carts');
      expect(review.changes[0].cost).toBe('data');
    }
  });

  test('is not given if it is marked as sensitive', () => {
    const change = resourceChange('aws_sqs_queue.a', 'delete', {
      before: { name: 'hush-hush' },
      before_sensitive: { name: true },
    });
    expect(planOf('prod', [change]).changes[0].name).toBeUndefined();
  });

  test('comes from the diff in an older review, whose losses still lead', () => {
    const review = planOf('prod', [
      port(),
      forced('aws_dynamodb_table.a', 'name', 'carts', 'bags'),
    ]);
    for (const change of review.changes)
      Object.assign(change, { name: undefined, cost: undefined });
    expect(commentOf(reportOf(review))).toContain(
      '🔴 **Data lost**\n- `aws_dynamodb_table.a` (`carts`) is replaced',
    );
  });
});

test('a replacement that only spacing forces says so in the open', () => {
  const review = planOf('prod', [forced('thing.a', 'script', 'run  it', 'run it')]);
  expect(unfolded(commentOf(reportOf(review)))).toContain('only spacing differs');
  review.edits = [{ kind: 'value', name: 'file', location: { file: 'main.tf', line: 1 } }];
  review.changes[0].edits = [0];
  expect(unfolded(commentOf(reportOf(review)))).toContain('only spacing differs');
  Object.assign(review.edits[0], { before: 'a.sh', after: 'b.sh' });
  expect(unfolded(commentOf(reportOf(review)))).toContain('only spacing differs');
});

test('the input that causes a change is named, linked and annotated', () => {
  const report = reportOf(
    reviewWith('module.t.aws_dynamodb_table.main', 'replace', {
      forcedBy: ['hash_key'],
      location: { file: 'modules/t/main.tf', line: 3 },
      setAt: { file: 'tables.tf', line: 16, name: 'partition_key' },
    }),
  );
  const comment = commentOf(report, LINKS);
  expect(comment).toContain(
    '> Changing [`partition_key`](https://example.com/blob/1/tables.tf#L16) replaces',
  );
  expect(comment).toContain(
    'Set by `partition_key` at [`tables.tf:16`](https://example.com/blob/1/tables.tf#L16).',
  );
  expect(comment).not.toContain('modules/t');
  expect(annotationsOf(report)).toMatchObject([
    { file: 'tables.tf', line: 16, message: expect.stringContaining('`partition_key`') },
  ]);
  expect(renderTerminal(report, { color: false })).toContain(
    'Set by `partition_key` at `tables.tf:16`',
  );
});

describe('values', () => {
  test('a create has its deciding ones in the open, and the summary has all', () => {
    const diff: AttributeDiff[] = [
      { path: 'engine', after: '"postgres"', deciding: true },
      { path: 'policy', lines: ['+allow all'], deciding: true },
      { path: 'apply_immediately', after: 'false' },
    ];
    const report = reportOf(reviewWith('module.db.aws_db_instance.main', 'create', { diff }));
    const comment = commentOf(report, LINKS);
    expect(unfolded(comment)).toContain(
      '- Adding `module.db` creates `module.db.aws_db_instance.main`. It has `engine = "postgres"`.',
    );
    expect(comment).toContain(
      '- `module.db.aws_db_instance.main`: `engine = "postgres"`\n\n  ```diff',
    );
    expect(comment).toContain('[job summary](https://example.com/run) has every value');
    expect(breaches(commentOf(report))).toEqual([]);
    for (const brief of [comment, renderTerminal(report, { color: false })])
      expect(brief).not.toContain('apply_immediately');
    for (const full of [summaryOf(report), renderTerminal(report, { color: false, full: true })])
      expect(full).toContain('+ apply_immediately = false');
  });

  test('a destroy has its deciding ones in its fold, and the rest in the summary alone', () => {
    const diff: AttributeDiff[] = [
      { path: 'name', before: '"jobs"', deciding: true },
      { path: 'delay_seconds', before: '0' },
    ];
    const report = reportOf(reviewWith('aws_sqs_queue.a', 'delete', { diff }));
    expect(commentOf(report)).toContain('```diff\n- name = "jobs"\n```');
    expect(commentOf(report)).not.toMatch(/delay_seconds/);
    expect(summaryOf(report)).toContain('- delay_seconds = 0');
  });

  test('go by their label, and what is computed again is left to the summary', () => {
    const diff: AttributeDiff[] = [
      { path: 'rule[0].port', label: 'rule["admin"].port', before: '22', after: '23' },
      { path: 'last_modified', before: '"then"', after: '(known after apply)', recomputed: true },
    ];
    const report = reportOf(reviewWith('thing.a', 'update', { diff }));
    expect(commentOf(report)).toContain('+ rule["admin"].port = 23');
    expect(commentOf(report)).not.toMatch(/rule\[0\]|last_modified/);
    expect(summaryOf(report)).toContain('last_modified');
    expect(commentOf(reportOf(reviewWith('thing.a', 'update', { diff: diff.slice(1) })))).toContain(
      '`thing.a`: Only what the provider computes again changes.',
    );
  });

  test('a new environment gets an inventory, whose length does not grow with it', () => {
    const types = ['aws_sqs_queue', 'aws_iam_role', 'aws_lb', 'aws_subnet'];
    const creates = range(100).map((index) =>
      resourceChange(`module.eu.${types[index % 4]}.n${index}`, 'create'),
    );
    const table = resourceChange('module.eu.aws_dynamodb_table.a', 'create', {
      after: { name: 'shop-eu-carts' },
    });
    const report = reportOf(reviewJson(planJson([...creates, table]), { rules: [] }));
    expect(unfolded(commentOf(report))).toContain(
      [
        '- Adding `module.eu` creates 101 objects.',
        '  - Data stores: `aws_sqs_queue` ×25 and `aws_dynamodb_table` (`shop-eu-carts`).',
        '  - Compute and network: `aws_lb` ×25.',
        '  - Access control: `aws_iam_role` ×25.',
        '  - Other: `aws_subnet` ×25.',
      ].join('\n'),
    );
    for (const { address } of creates) expect(summaryOf(report)).toContain(`\`${address}\``);
  });
});
