/* An error quotes values without marks, and often there is no plan that says which are secret. */
import type { Plan } from '../plan/plan.js';
import { credentialRanges } from './credentials.js';
import { Scrubber } from './scrubber.js';
import { isSecretAs, meaningOf } from './secret-names.js';
import { collectSecrets } from './secrets.js';

interface RawError {
  summary: string;
  detail: string;
  isWrapped?: boolean;
  /** Lines of code, and statements such as `var.a is "b"`. */
  quotes: readonly string[];
}

/** Far more than is shown, so that the cut cannot halve a secret that is. */
const MAX_LENGTH = 50_000;
/** Terraform wraps at 78 columns without a terminal, less the box. */
const WRAP_COLUMN = 74;

/** A value is secret if its name says so, or its place in the code. The message then repeats it bare. */
function secretsIn(quote: string): string[] {
  const [, reference = '', value] = /^(\S+) (?:is|as) "(.*)"$/s.exec(quote) ?? [];
  const names = reference.match(/[\w-]+/g) ?? [];
  const isSecret = value !== undefined && names.some((name) => isSecretAs(meaningOf(name), value));
  return isSecret
    ? [value, value.replace(/\\(["\\])/g, '$1')]
    : credentialRanges(quote).map((range) => quote.slice(...range));
}

export function scrubberForErrors(
  plans: readonly Plan[],
  errors: readonly RawError[],
  masks: readonly string[],
): Scrubber {
  const quotes = new Set(errors.flatMap((error) => error.quotes));
  const secrets = new Set([...quotes].flatMap((quote) => secretsIn(quote.slice(0, MAX_LENGTH))));
  for (const plan of plans) collectSecrets(plan, secrets);
  return new Scrubber(secrets, masks);
}

/** A line break can fall inside a secret, or between one and the word that gives it away. */
function unwrap(text: string): string {
  return text.split('\n').reduce((joined, line, index, lines) => {
    const before = lines[index - 1] ?? '';
    const [word = ''] = line.split(' ', 1);
    const isBroken =
      /^\S/.test(before) && word !== '' && before.length + word.length >= WRAP_COLUMN;
    return joined + (isBroken ? ' ' : '\n') + line;
  });
}

export function scrubError({ summary, detail, isWrapped }: RawError, scrubber: Scrubber) {
  const scrub = (text: string) => scrubber.scrub(text.slice(0, MAX_LENGTH), { guesses: true });
  // What spans lines by itself, as a private key does, must be found before they are joined.
  const lineCount = (text: string) => text.split('\n').length;
  const scrubbed = scrub(detail);
  const spansLines = lineCount(scrubbed) < lineCount(detail);
  const whole = isWrapped ? scrub(unwrap(spansLines ? scrubbed : detail)) : scrubbed;
  return { summary: scrub(summary).trim(), detail: whole.replace(/^\n+/, '').trimEnd() };
}
