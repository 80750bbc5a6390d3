import { describe, expect, test } from '@jest/globals';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { asAscii } from '../../scripts/lib/ascii.js';
import { compiledOnDemand } from '../../scripts/lib/on-demand.js';
import { withPlainExports } from '../../scripts/lib/plain-exports.js';
import { pruneLibraries } from '../../scripts/lib/prune.js';
import { DIST } from '../support/bundle.js';
import { ROOT } from '../support/plans.js';

const built = (name: string) => readFileSync(join(DIST, name), 'utf8');
const json = (name: string) => JSON.parse(readFileSync(join(ROOT, name), 'utf8'));

/** The paths that head the modules of a bundle. */
function modulesIn(name: string): string[] {
  const headings = /^(?:\/\*\*\*\/ "|;\/\/ CONCATENATED MODULE: )\.\/([^"\n]+)/gm;
  return [...built(name).matchAll(headings)].map(([, path]) => path);
}

/** Folders, as the lockfile names them. */
function packagesIn(name: string): string[] {
  const folderOf = (path: string) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [];
  return [...new Set(modulesIn(name).flatMap(folderOf))];
}

const nameOf = (folder: string) => folder.replace(/.*node_modules\//, '');

test('each entry is one file', () => {
  expect(readdirSync(DIST).sort()).toEqual(['cli.js', 'index.js', 'licenses.txt', 'package.json']);
});

describe.each(['index.js', 'cli.js'])('%s', (name) => {
  test('holds only packages that an audit of `dependencies` sees', () => {
    const { packages } = json('package-lock.json');
    const isAudited = (folder: string) => packages[folder] && !packages[folder].dev;
    expect(packagesIn(name)).toContain('node_modules/zod');
    expect(packagesIn(name).filter((folder) => !isAudited(folder))).toEqual([]);
  });

  test('has a licence notice for each package', () => {
    const lines = built('licenses.txt').split('\n');
    expect(lines).toEqual(expect.arrayContaining(packagesIn(name).map(nameOf)));
  });

  test('keeps the names and comments of the source', () => {
    const source = readFileSync(join(ROOT, 'src/policy/nearest.ts'), 'utf8');
    const [, commentAndName] = /(\/\*\*.*\*\/\nexport function \w+)/.exec(source)!;
    expect(built(name).includes(commentAndName.replace('export ', ''))).toBe(true);
  });

  test('leaves the CEL library uncompiled until it is asked for', () => {
    expect(/"\.\/src\/policy\/cel\/index\.ts":\n\/\*\*\*\/ function \(/.test(built(name))).toBe(
      true,
    );
  });

  test("leaves out zod's other languages", () => {
    const locales = modulesIn(name).filter((path) => path.includes('/locales/'));
    expect(locales).toEqual(['node_modules/zod/v4/locales/en.js']);
  });
});

test('every package under `dependencies` ships', () => {
  const shipped = ['index.js', 'cli.js'].flatMap(packagesIn).map(nameOf);
  expect(shipped).toEqual(expect.arrayContaining(Object.keys(json('package.json').dependencies)));
});

test('the command line holds no GitHub client', () => {
  const isClient = (path: string) => /^src\/(github|action)\/|@octokit|@actions/.test(path);
  expect(modulesIn('index.js').some(isClient)).toBe(true);
  expect(modulesIn('cli.js').filter(isClient)).toEqual([]);
});

/** A module as webpack writes it. */
const entry = (path: string, body: string, [open, close] = ['((module) =>', ')']) =>
  `/***/ "${path}":\n/***/ ${open} {\n\n${body}\n\n/***/ }${close},\n\n`;

describe('compiling on demand', () => {
  const load = (path: string) => `var it = __nccwpck_require__("${path}");`;
  const bundle = (brackets?: string[]) =>
    entry('usual', `${load('shared')}\nf(() => {\n  ${load('seldom')}\n});`) +
    entry('seldom', load('shared'), brackets) +
    entry('shared', '') +
    entry('of-entry', '') +
    load('of-entry');

  test('only what a usual run imports keeps its brackets', () => {
    expect(compiledOnDemand(bundle(), ['usual'])).toBe(bundle(['function (module)', '']));
  });

  test('a usual module that is gone is an error', () => {
    expect(() => compiledOnDemand(bundle(), ['moved'])).toThrow('no module moved');
  });
});

describe('pruning', () => {
  const LIBRARY = './node_modules/a/index.js';
  const bundle = (...entries: string[]) => `var __webpack_modules__ = ({\n\n${entries.join('')}});`;
  const lines = (...all: string[]) => all.join('\n');

  test('a library loses its comments and what nothing reaches, and our code nothing', () => {
    const kept = lines('function used() {', '  return 1;', '}', 'module.exports = () => used();');
    const whole = lines(
      '/** Why. */',
      'function ping() { pong(); }',
      'const pong = () => ping();',
      'class Idle extends Error {}',
      kept.replace('  return', '  // One.\n  return'),
    );
    expect(pruneLibraries(bundle(entry(LIBRARY, whole), entry('./src/a.ts', whole)))).toBe(
      bundle(entry(LIBRARY, kept), entry('./src/a.ts', whole)),
    );
  });

  test.each([
    'const unused = register();',
    'const unused = [register()];',
    'const unused = 1, other = register();',
    'class Unused { static it = register(); }',
    'class Unused { static { register(); } }',
    'class Unused { [register()]() {} }',
    'class Unused extends register() {}',
    'function unused() {} register();',
    'register(`\n// Text\n`);',
    '// Copyright 2026\n// and its second line\nregister();',
  ])('%j stays', (body) => {
    expect(pruneLibraries(bundle(entry(LIBRARY, body)))).toBe(bundle(entry(LIBRARY, body)));
  });

  test('Octokit keeps the methods that our code names', () => {
    expect(built('index.js')).toContain('createComment: [');
    expect(built('index.js')).not.toContain('deleteRepoSecret');
  });
});

describe('writing code as ASCII', () => {
  test.each(["'é → 🔥'", '`${1}…`', "'\\\\é'", "/^[🔥é]$/u.test('🔥')"])(
    '%s keeps its value',
    (code) => {
      expect(asAscii(code)).toMatch(/^[ -~]+$/);
      expect(runInNewContext(asAscii(code))).toBe(runInNewContext(code));
    },
  );

  test.each(['String.raw `a→`', "'\\é'"])('%s is refused', (code) => {
    expect(() => asAscii(code)).toThrow('as an escape');
  });
});

describe('plain exports', () => {
  const load = (id: string) =>
    runInNewContext(
      withPlainExports(`((moduleId, module) => {
/******/ \t\t// Return the exports of the module
        return Object.getOwnPropertyDescriptor(module.exports, 'it');
      })('${id}', { exports: { get it() { return 1; } } })`),
    );

  test("our modules lose their getters, and a library's stay", () => {
    expect(load('./src/model/path.ts').value).toBe(1);
    expect(load('./node_modules/a/src/index.ts').get).toBeDefined();
  });

  test('another loader is an error', () => {
    expect(() => withPlainExports('')).toThrow('loads modules differently');
  });
});
