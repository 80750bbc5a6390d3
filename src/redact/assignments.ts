/** Finds values that a text assigns to a secret name, in any syntax. */
import { matchAt, textAt } from '../model/match.js';
import { isPlain } from './appearance.js';
import { matchesOf, shifted, type Range } from './ranges.js';
import { isSecretAs, isSure, meaningOf, type Meaning } from './secret-names.js';

/** A quick filter: only a name that contains one of these can be a secret's name. */
export const SECRET_HINT =
  /pass|pw|psk|pin\b|secret|token|cred|key|auth|salt|pepper|pat\b|sig|cookie|bearer|sas|jwt|conn|kube|hook|dsn|licen|community|code=/i;

const NAME = /[\w.-]+/g;
const MAX_LEAD = 160;
const QUOTED =
  /\\"(.*?)\\"|"""([^]*?)"""|"((?:[^"\\]|\\.){0,4096})"|N?'((?:[^']|''){0,4096})'|\{(?!\{)([^\s"{}:][^\n"{}:]{0,512})\}(?=;|$)/dy;
const REST_OF_LINE = /[^\r\n]*/y;
const END_OF_WORD = /\s|["'](?!\w)|[;,&](?:\s|$|[\w.]{1,40}=)|$/g;
const VALUE_BEFORE_NAME = /\bvalue="([^"]{1,200})" (?:name|key)="$/d;

/** What may stand between a name and its value. The group that matches tells the syntax. */
const SEPARATOR = new RegExp(
  [
    // <name>a</name><value>, key="a" value=, name: a, value:
    String.raw`(?:\\?["']|</\w{1,20}>)?,?\s{1,80}["']?[vV]alue\\?["']? ?[:=] ?(?<pair>)`,
    String.raw`(?:</\w{1,20}>\s{0,80}<(?:value|string)|["']|(?: [\w:]{1,30}="[^"\n]{0,80}"){0,4})>\s{0,80}(?:<value>)?(?<element>)`,
    String.raw`(?:\\?["'])?\]?[ \t]{0,40}(?:=>|:=|=(?!=))[ \t]{0,40}(?<equals>)`,
    String.raw`(?:\\?["'] ?:[ \t]{0,40}|[ \t]{0,40}:[ \t]{1,40})(?<colon>)`,
    String.raw`:(?<tight>)`,
    String.raw`["'], ?(?=["'])(?<argument>)`,
    String.raw`[ \t]{1,40}(?<space>)`,
  ].join('|'),
  'y',
);

const take = (pattern: RegExp, text: string, at: number) => textAt(pattern, text, at) ?? '';
const upTo = (text: string, end: RegExp) => text.slice(0, end.exec(text)?.index).trimEnd();

/** A name, what stands before it on its line, and where its value starts. */
interface Site {
  name: string;
  lead: string;
  at: number;
  syntax: string;
}

const startsLine = (lead: string) => /^\s*(?:[-#] *|(?:export|set|ENV|ARG) )?["']?$/.test(lead);

/** A value without quotation marks ends where the syntax around it says. */
function bareValue(text: string, { name, lead, at, syntax }: Site): string {
  if (/[?&]$/.test(lead)) return take(/[^\s"'&]*/y, text, at);
  const isAlone = startsLine(lead) && !name.startsWith('-');
  const line = isAlone ? take(REST_OF_LINE, text, at) : take(/[^\r\n]{0,1024}/y, text, at);
  const word = () => text.slice(at, matchAt(END_OF_WORD, text, at)?.index);
  if (syntax === 'space')
    return isAlone && text.includes('\n') ? upTo(line, /;$| #/) : upTo(word(), /\.$/);
  if (syntax !== 'equals') {
    // Blocks and collections are YAML's, and read by their structure.
    if (/^(?:[|>][+-]?\d?$|[{[#]|[&*]\w+$)/.test(line)) return '';
    return upTo(line, isAlone && !/["']$/.test(lead) ? / #/ : /["']|, |[,}\]]{1,8}$/);
  }
  if (/; ?$/.test(lead)) return upTo(line, /;(?:$|["']| ?[\w ]{1,40}=)|["'](?!\w)/);
  // The whole assignment is quoted.
  const mark = /(?:^|[\s=])(["'])$/.exec(lead)?.[1];
  if (mark && line.includes(mark) && !/[;&]\w{1,40}=/.test(line))
    return line.slice(0, line.indexOf(mark));
  const isCommand = text[at - 1] === '=' && / (?:-|[|&\\/]|\.\/|\w{1,40}=)/.test(line);
  return isAlone && !isCommand ? upTo(line, /;[\w ]{1,40}=| #/) : word();
}

interface Value {
  range: Range;
  isQuoted: boolean;
}

function valueAt(text: string, site: Site): Value {
  const { at, syntax } = site;
  if (syntax === 'element') {
    const start = text.startsWith('<![CDATA[', at) ? at + '<![CDATA['.length : at;
    const content = take(start > at ? /[^]{0,4096}?(?=\]\]>)/y : /[^<]*/y, text, start);
    const isClosed = start > at || text.startsWith('</', start + content.length);
    return { range: [start, start + content.trimEnd().length], isQuoted: isClosed };
  }
  const groups: (Range | undefined)[] = matchAt(QUOTED, text, at)?.indices?.slice(1) ?? [];
  const quoted = groups.find((group) => group !== undefined);
  if (quoted) return { range: quoted, isQuoted: true };
  // A quotation that never closes runs to the end of its line.
  if (/^["']\S/.test(text.slice(at, at + 2)) && !/["']/.test(site.lead))
    return { range: [at + 1, at + take(REST_OF_LINE, text, at).length], isQuoted: true };
  return { range: [at, at + bareValue(text, site).length], isQuoted: false };
}

/** Whether a value is assigned to the name. In a sentence, ordinary words follow "password". */
function isBound(text: string, { name, lead, syntax }: Site, { range, isQuoted }: Value): boolean {
  const value = text.slice(...range);
  const endsLine = /^\r?\n?$/.test(text.charAt(range[1]));
  if (syntax === 'argument') return /\(["']$/.test(lead) || name.startsWith('-');
  if (syntax === 'element') return isQuoted;
  if (syntax === 'tight') return startsLine(lead) && name.includes('.') && !/["']$/.test(lead);
  if (syntax !== 'space') return true;
  if (isQuoted) return !/["'][^"']*$/.test(lead) || !/^\s|\s$/.test(value);
  if (/^[-|&<>=({]/.test(value)) return false;
  if (name.startsWith('-')) return true;
  const isSetting =
    !/^[A-Z]?[a-z]+$/.test(name) || !/^(?:secret|token|auth|cred|cookie|sig)/i.test(name);
  if (startsLine(lead) && isSetting && !value.includes(' ')) return true;
  if (/^\s*(?:ENV|SetEnv|\w+_(?:header|param)) $/.test(lead)) return true;
  // A name like `secret_access_key` does not occur in a sentence, so a value follows it.
  if (/^[a-z]+[_-][a-z_-]*(?:password|key)$/.test(name) && endsLine) return true;
  const [first = ''] = value.split(' ', 1);
  return /\w[\d!@#%^]|\d[a-z]/i.test(first) && !isPlain(first);
}

function meaningAt(name: string, lead: string): Meaning {
  if (name === 'code' && /[?&]$/.test(lead)) return 'doubtful';
  // The end of a path, as in `/etc/passwd`, and a variable in `${…}` are not assigned to.
  return /[\w}]\/$|\$\{$/.test(lead) ? 'neutral' : meaningOf(name);
}

export function assignedSecrets(text: string): Range[] {
  const ranges: Range[] = [];
  if (!SECRET_HINT.test(text)) return ranges;
  let done = 0;
  for (const { 0: name, index } of matchesOf(NAME, text)) {
    if (index < done || (name !== 'code' && !SECRET_HINT.test(name))) continue;
    const before = text.slice(Math.max(0, index - MAX_LEAD), index);
    const lead = before.slice(before.lastIndexOf('\n') + 1);
    const meaning = meaningAt(name, lead);
    if (!isSure(meaning) && meaning !== 'doubtful') continue;
    const earlier = VALUE_BEFORE_NAME.exec(lead)?.indices?.[1];
    if (earlier && isSecretAs(meaning, lead.slice(...earlier)))
      ranges.push(...shifted([earlier], index - lead.length));
    const separator = matchAt(SEPARATOR, text, index + name.length);
    if (!separator) continue;
    const groups: Record<string, string | undefined> = separator.groups ?? {};
    const syntax = Object.keys(groups).find((group) => groups[group] !== undefined) ?? '';
    if (syntax === 'element' && lead.endsWith('</')) continue;
    if (syntax === 'space' && meaning === 'doubtful' && name !== 'community') continue;
    if (syntax === 'tight' && !startsLine(lead)) continue;

    const site = { name, lead, at: separator.index + separator[0].length, syntax };
    const found = valueAt(text, site);
    const { range } = found;
    const value = text.slice(...range);
    const judged = value.replace(/^(?:Bearer|Basic|[Tt]oken) /, '');
    const isSecret = isBound(text, site, found) && isSecretAs(meaning, judged);
    if (isSecret) ranges.push(range);
    // Skips past a secret or a long value, so that the search stays linear.
    if (isSecret || value.length > 1024) done = range[1];
  }
  return ranges;
}
