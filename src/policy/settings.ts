/** Checks a YAML file, such as the policy, against its schema. Each mistake names its line. */
import type * as z from 'zod';
import { InputError } from '../model/errors.js';
import { counted } from '../model/prose.js';
import { expectation, mistakesOf, type Format, type Mistake } from './mistakes.js';
import { mistakeAt, readYaml } from './yaml.js';

const MAX_MISTAKES = 5;

/** Keeps the mistakes apart, for a caller that can give each a line. */
export class InvalidSettings extends InputError {
  constructor(readonly mistakes: readonly string[]) {
    super(mistakes.join(' '));
  }
}

/** A section whose entries are all commented out is null, and means the same as no section. */
function withoutEmptySections(data: unknown, { shape }: z.ZodObject): unknown {
  if (typeof data !== 'object' || Array.isArray(data)) return data;
  const isSection = (key: string) => key !== 'extends' && Object.hasOwn(shape, key);
  return Object.fromEntries(
    Object.entries(data ?? {}).filter(([key, value]) => value !== null || !isSection(key)),
  );
}

export interface Settings<Content> {
  name: string;
  file: Content;
  /** An error that names the first few of these mistakes, each with its line. */
  refuse: (mistakes: readonly Mistake[]) => InvalidSettings;
}

export function readSettings<Schema extends z.ZodObject>(
  text: string,
  name: string,
  format: Format<Schema>,
): Settings<z.output<Schema>> {
  const { data, lineOf } = readYaml(text, name, format);
  const refuse = (mistakes: readonly Mistake[]) => {
    const lines = mistakes
      .slice(0, MAX_MISTAKES)
      .map(({ path, explain }) => ({ line: lineOf(path), message: explain() }))
      .sort((a, b) => a.line - b.line)
      .map(({ line, message }) => mistakeAt(name, line, message));
    const more = mistakes.length - lines.length;
    if (more > 0) lines.push(`The file has ${counted(more, 'more mistake')}.`);
    return new InvalidSettings(lines);
  };
  const schema = format.schema();
  const result = schema.safeParse(withoutEmptySections(data, schema), {
    error: expectation,
    reportInput: true,
  });
  if (!result.success) throw refuse(result.error.issues.flatMap((it) => mistakesOf(it, format)));
  return { name, file: result.data, refuse };
}
