/* Just enough of HCL's two syntaxes to tell structure from text. Any input is accepted. */
import { unescapeHcl } from '../model/address.js';
import { matchAt, textAt } from '../model/match.js';

export interface Token {
  /** A `template` is a heredoc, or a string with interpolations. */
  kind: 'word' | 'string' | 'template' | 'symbol' | 'newline' | 'end';
  /** For a string, its value. Empty for a template. */
  text: string;
  line: number;
  /** Offsets in the text. */
  start: number;
  end: number;
}

/** Gives the next token, and `end` for ever after the last. */
export type Lexer = () => Token;

const WORD = /[\w\u0080-\uffff-][\w\u0080-\uffff.-]*/y;
const HEREDOC_START = /<<-?([\w\u0080-\uffff-]+)\r?(?=\n)/y;
const HEREDOC_END = /\n[ \t]*([\w\u0080-\uffff-]+)[ \t\r]*(?=\n|$)/y;
const PLAIN_STRING = /"[^"\\\n$%]*"/y;
const JSON_SPACE = /\s*/y;

function indexOrEnd(text: string, sought: string, from: number): number {
  const index = text.indexOf(sought, from);
  return index === -1 ? text.length : index;
}

/** Gives the line of an offset. Offsets must not go back. */
function lineCounter(text: string): (at: number) => number {
  let line = 1;
  let lineEnd = indexOrEnd(text, '\n', 0);
  return (at) => {
    for (; lineEnd < at && lineEnd < text.length; line++) {
      lineEnd = indexOrEnd(text, '\n', lineEnd + 1);
    }
    return line;
  };
}

/** The offset after the comment that starts at `at`, or `at` if none does. */
function skipComment(text: string, at: number): number {
  if (text[at] !== '#' && text[at] !== '/') return at;
  if (text[at] === '#' || text.startsWith('//', at)) return indexOrEnd(text, '\n', at);
  return text.startsWith('/*', at) ? indexOrEnd(text, '*/', at + 2) + 2 : at;
}

/**
 * Finds the end of a template whose text starts at `start`. Templates hold code, which holds
 * templates, so `open` stacks what would close each: a quote, a brace or a heredoc's marker.
 */
function skipTemplate(text: string, start: number, closer: string) {
  const open = [closer];
  let literal = closer === '"';
  let at = start;
  for (let inner = open.at(-1); inner !== undefined && at < text.length; inner = open.at(-1)) {
    const character = text[at];
    if (inner === '}') {
      const heredoc = character === '<' ? matchAt(HEREDOC_START, text, at) : null;
      if (heredoc) open.push(heredoc[1] ?? '');
      else if (character === '"') open.push('"');
      else if (character === '{') open.push('}');
      else if (character === '}') open.pop();
      at = Math.max(at + (heredoc?.[0].length ?? 1), skipComment(text, at));
    } else if (text.startsWith('$${', at) || text.startsWith('%%{', at)) {
      at += 3;
    } else if ((character === '$' || character === '%') && text[at + 1] === '{') {
      open.push('}');
      literal = false;
      at += 2;
    } else if (inner === '"') {
      // A string that nobody closed ends with its line, so that the rest of the file still counts.
      if (character === '\n') literal = false;
      else at += character === '\\' ? 2 : 1;
      if (character === '"' || character === '\n') open.pop();
    } else if (character === '\n') {
      const word = matchAt(HEREDOC_END, text, at);
      if (word?.[1] === inner) open.pop();
      at += word?.[0].length ?? 1;
    } else {
      at++;
    }
  }
  return { end: at, literal: literal && open.length === 0 };
}

export function hclLexer(text: string): Lexer {
  const lineAt = lineCounter(text);
  let at = text.startsWith('\ufeff') ? 1 : 0;

  function take(kind: Token['kind'], value: string, end: number): Token {
    const start = at;
    at = end;
    return { kind, text: value, line: lineAt(start), start, end };
  }

  return () => {
    for (let from = -1; from !== at;) {
      from = at;
      while (text[at] === ' ' || text[at] === '\t' || text[at] === '\r') at++;
      at = skipComment(text, at);
    }
    const character = text[at];
    if (character === undefined) return take('end', '', at);
    if (character === '\n') return take('newline', '', at + 1);
    if (character === '"') {
      const plain = textAt(PLAIN_STRING, text, at);
      if (plain !== undefined) return take('string', plain.slice(1, -1), at + plain.length);
      const { end, literal } = skipTemplate(text, at + 1, '"');
      return literal
        ? take('string', unescapeHcl(text.slice(at + 1, end - 1)), end)
        : take('template', '', end);
    }
    const heredoc = character === '<' ? matchAt(HEREDOC_START, text, at) : null;
    if (heredoc) {
      return take('template', '', skipTemplate(text, at + heredoc[0].length, heredoc[1] ?? '').end);
    }
    const word = textAt(WORD, text, at);
    return take(word ? 'word' : 'symbol', word ?? character, at + (word?.length ?? 1));
  };
}

function jsonString(quoted: string): string | undefined {
  try {
    return JSON.parse(quoted) as string;
  } catch {
    return undefined;
  }
}

/** For `.tf.json`, where line ends mean nothing and a string ends at its first bare quote. */
export function jsonLexer(text: string): Lexer {
  const lineAt = lineCounter(text);
  let at = 0;
  return () => {
    at += textAt(JSON_SPACE, text, at)?.length ?? 0;
    const start = at;
    const line = lineAt(start);
    const token = (kind: Token['kind'], value: string) => ({
      kind,
      text: value,
      line,
      start,
      end: at,
    });
    const character = text[at];
    if (character === undefined) return token('end', '');
    if (character !== '"') {
      const word = textAt(WORD, text, at);
      at += word?.length ?? 1;
      return token(word ? 'word' : 'symbol', word ?? character);
    }
    at++;
    while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
    const value = jsonString(text.slice(start, ++at));
    return value === undefined || /[$%]\{/.test(value)
      ? token('template', '')
      : token('string', value);
  };
}
