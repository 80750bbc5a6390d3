/* YAML text to plain data, within limits, and the way back from a value to its line. */
import type { YAMLMap } from 'yaml';
import { InputError, messageOf } from '../model/errors.js';
import { loadYaml } from '../model/load-yaml.cjs';
import type { Path } from '../model/path.js';
import { formatCount, quote, shorten } from '../model/prose.js';

const MAX_DEPTH = 20;
const MAX_ALIASES = 1000;
/** The most values that a file may have once its aliases are expanded. */
const MAX_VALUES = 100_000;

/** Which kind of file it is, for the limit and the messages. */
export interface FileKind {
  noun: string;
  maxLength: number;
}

export interface YamlFile {
  data: unknown;
  /** The line of the value at a path, or of the nearest thing around it. */
  lineOf: (path: Path) => number;
}

type Refuse = (offset: number | undefined, message: string) => InputError;

const STAR_HINT = 'A pattern that starts with `*` needs quotes.';
const TOO_DEEP = 'It is nested too deeply.';
const PROBLEMS: Partial<Record<string, string>> = {
  MULTIPLE_DOCS: 'A second YAML document starts here. The file must be one.',
  TAB_AS_INDENT: 'YAML is indented with spaces, not tabs.',
  BAD_ALIAS: STAR_HINT,
  RESOURCE_EXHAUSTION: TOO_DEEP,
};

/** Likely causes of a syntax error, by what its line holds. */
const HINTS: [sign: RegExp, hint: string][] = [
  [/^```/, ' Remove the Markdown fence around it.'],
  [/\u00a0/, ' The line holds a no-break space. Type an ordinary one.'],
  [/\w\[/, ' A pattern that holds brackets needs quotes.'],
];

export function mistakeAt(fileName: string, line: number, message: string): string {
  return `${quote(fileName)}, line ${line}: ${message}`;
}

export function tooLong(fileName: string, { noun, maxLength }: FileKind): InputError {
  return new InputError(
    `${quote(fileName)} is too long for a ${noun}: the limit is ${formatCount(maxLength)} characters.`,
  );
}

function notYaml(detail: string): string {
  return `This is not valid YAML: ${quote(shorten(detail, 120))}.`;
}

function startOf(node: unknown): number | undefined {
  return loadYaml().isNode(node) ? node.range?.[0] : undefined;
}

function offsetOf(node: unknown, [step, ...rest]: Path): number | undefined {
  if (step === undefined) return undefined;
  const { isMap, isScalar, isSeq } = loadYaml();
  if (isSeq(node)) {
    const item = node.items[Number(step)];
    return offsetOf(item, rest) ?? startOf(item);
  }
  if (!isMap(node)) return undefined;
  const pair = node.items.find(({ key }) => isScalar(key) && String(key.value) === step);
  return offsetOf(pair?.value, rest) ?? startOf(pair?.key);
}

/** The library's own check for repeated keys is quadratic. */
function checkKeys({ items }: YAMLMap, refuse: Refuse): void {
  const { isScalar } = loadYaml();
  const seen = new Set<string>();
  for (const { key } of items) {
    if (!isScalar(key)) throw refuse(startOf(key), 'A key must be a plain word.');
    const name = String(key.value);
    if (seen.has(name)) {
      throw refuse(startOf(key), `${quote(shorten(name, 60))} is given twice. Keep one.`);
    }
    seen.add(name);
  }
}

/**
 * Counts what aliases would expand to before anything expands them. The library's `maxAliasCount`
 * names no line, and lets an alias inside its own anchor through.
 */
function checkShape(root: unknown, refuse: Refuse): void {
  const { isAlias, isMap, isNode, isSeq } = loadYaml();
  const anchorSizes = new Map<string, number>();
  let values = 0;
  let aliases = 0;

  function walk(node: unknown, depth: number): void {
    if (!isNode(node)) return;
    if (depth > MAX_DEPTH) throw refuse(startOf(node), TOO_DEEP);
    const before = values++;
    if (isAlias(node)) {
      const size = anchorSizes.get(node.source);
      if (size === undefined) throw refuse(startOf(node), `No anchor has this name. ${STAR_HINT}`);
      values += size;
      if (++aliases > MAX_ALIASES || values > MAX_VALUES) {
        throw refuse(startOf(node), 'Its aliases expand to too much. Write the values out.');
      }
      return;
    }
    // An alias inside its own anchor would never end.
    if (node.anchor !== undefined) anchorSizes.set(node.anchor, Infinity);
    if (isSeq(node)) for (const item of node.items) walk(item, depth + 1);
    if (isMap(node)) {
      checkKeys(node, refuse);
      for (const { value } of node.items) walk(value, depth + 1);
    }
    if (node.anchor !== undefined) anchorSizes.set(node.anchor, values - before);
  }
  walk(root, 0);
}

export function readYaml(text: string, fileName: string, kind: FileKind): YamlFile {
  if (text.length > kind.maxLength) throw tooLong(fileName, kind);
  const { LineCounter, parseDocument } = loadYaml();
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0) => lineCounter.linePos(offset).line || 1;
  const refuse: Refuse = (offset, message) =>
    new InputError(mistakeAt(fileName, lineAt(offset), message));
  if (text.includes('\0')) throw refuse(0, 'This is not UTF-8 text. Save the file as UTF-8.');

  const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  try {
    const document = parseDocument(lines.join('\n'), {
      lineCounter,
      merge: true,
      resolveKnownTags: false,
      uniqueKeys: false,
      prettyErrors: false,
      logLevel: 'error',
    });
    const problem = document.errors[0] ?? document.warnings[0];
    if (problem) {
      const line = lines[lineAt(problem.pos[0]) - 1] ?? '';
      const hint = HINTS.find(([sign]) => sign.test(line))?.[1] ?? '';
      throw refuse(problem.pos[0], PROBLEMS[problem.code] ?? notYaml(problem.message) + hint);
    }
    checkShape(document.contents, refuse);
    return {
      data: document.toJS({ maxAliasCount: -1 }),
      lineOf: (path) => lineAt(offsetOf(document.contents, path)),
    };
  } catch (error) {
    // The library throws, rather than reports, a bad merge key and some stack overflows.
    throw error instanceof InputError ? error : refuse(0, notYaml(messageOf(error)));
  }
}
