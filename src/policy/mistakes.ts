/* Turns zod's issues into sentences that say what to write instead. */
import * as z from 'zod';
import { formatPath, type Path } from '../model/path.js';
import { listed, quote, shorten } from '../model/prose.js';
import { RULE_IDS } from '../model/rules.js';
import { CHANGE_KINDS, SEVERITIES } from '../model/vocabulary.js';
import { suggestion } from '../model/nearest.js';
import type { FileKind } from './yaml.js';

export interface Format<Schema extends z.ZodObject = z.ZodObject> extends FileKind {
  /** Builds the schema, which most runs never need. */
  schema: () => Schema;
}

export interface Mistake {
  path: Path;
  /** A function, because a file can hold far more mistakes than are shown. */
  explain: () => string;
}

const LONGEST_QUOTE = 60;
const TYPE_NAMES: Partial<Record<string, string>> = {
  object: 'a map of keys and values',
  array: 'a list',
  string: 'text',
  boolean: '`true` or `false`',
};

const quoted = (text: string) => quote(shorten(text, LONGEST_QUOTE));

/** The `error` completes "must be …". */
export function textLike(form: RegExp, error: string) {
  return z.string({ error }).regex(form, { error });
}

/** Words for the issues that the schema has none for. They complete "must be …". */
export function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return TYPE_NAMES[issue.expected];
  if (issue.code !== 'invalid_value') return undefined;
  return `one of ${listed(issue.values.map((value) => quote(String(value))))}`;
}

function keysAt(path: Path, schema: z.core.$ZodType): string[] {
  const [step, ...rest] = path;
  if (schema instanceof z.ZodArray) return keysAt(rest, schema.element);
  if (schema instanceof z.ZodObject) {
    const shape: z.core.$ZodShape = schema.shape;
    const inner = step === undefined ? undefined : shape[step];
    return inner ? keysAt(rest, inner) : Object.keys(shape);
  }
  return keysAt(path, (schema as z.ZodOptional).unwrap());
}

function unknownKey(path: Path, key: string, { schema, noun }: Format): string {
  if (path.at(-1) === 'rules') {
    const hint = suggestion(key, RULE_IDS) ?? ' `plangate explain` lists the rules.';
    return `${quoted(key)} is not a rule.${hint}`;
  }
  const keys = keysAt(path, schema());
  const hint = RULE_IDS.some((rule) => rule === key && keys.includes('rules'))
    ? ' A rule belongs under `rules`.'
    : (suggestion(key, keys) ?? ` The keys here are ${listed(keys.map(quote))}.`);
  return `${quoted(key)} is not a key of ${nameOf(path, noun)}.${hint}`;
}

export function nameOf(path: Path, noun = 'policy'): string {
  return path.length === 0 ? `the ${noun}` : quote(formatPath(path));
}

function describeValue(value: unknown): string {
  if (value === null || value === '') return 'empty';
  if (typeof value === 'object') {
    const isEmpty = Object.keys(value).length === 0;
    return `${isEmpty ? 'an empty' : 'a'} ${Array.isArray(value) ? 'list' : 'map'}`;
  }
  if (typeof value === 'string') return `the text ${quoted(value)}`;
  return typeof value === 'number' ? quote(String(value)) : quote(JSON.stringify(value));
}

function wordsFor(issue: z.core.$ZodIssue): readonly string[] {
  if (issue.code === 'invalid_value') return issue.values.map(String);
  if (issue.code === 'invalid_type' && issue.expected === 'boolean') return ['true', 'false'];
  if (issue.path.at(-1) === 'kind') return CHANGE_KINDS;
  if (issue.path.at(-1) === 'severity') return SEVERITIES;
  return issue.path.at(-1) === 'zone' ? Intl.supportedValuesOf('timeZone') : [];
}

function wrongValue(issue: z.core.$ZodIssue, name: string): string {
  const { input, message, code } = issue;
  if (input === undefined) return `${name} is missing. It must be ${message}.`;
  // A check across several keys reports their whole map as its input.
  const isAboutValue = code !== 'custom' || typeof input === 'string';
  const found = isAboutValue ? `, but is ${describeValue(input)}` : '';
  const hint = typeof input === 'string' ? suggestion(input, wordsFor(issue)) : undefined;
  return `${name} must be ${message}${found}.${hint ?? ''}`;
}

export function mistakesOf(issue: z.core.$ZodIssue, format: Format): Mistake[] {
  const path = issue.path.filter((step) => typeof step !== 'symbol');
  if (issue.code !== 'unrecognized_keys')
    return [{ path, explain: () => wrongValue(issue, nameOf(path, format.noun)) }];
  return issue.keys.map((key) => ({
    path: [...path, key],
    explain: () => unknownKey(path, key, format),
  }));
}
