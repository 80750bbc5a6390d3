/** A log's lines as Terraform wrote them, without what terminals, runners and Terragrunt add. */
import { unique } from '../model/collections.js';
import { asUtf8, fileChunks } from '../plan/bytes.js';

export interface Line {
  text: string;
  /** The line's Terragrunt unit, relative to where Terragrunt ran if the log shows that. */
  unit?: string;
  /** Set if Terragrunt wrote the line, and not Terraform. */
  ownLevel?: 'error' | 'other';
  /** The line continues the Terragrunt message before it. */
  continues?: boolean;
  /** Known only under Terragrunt. Terraform writes errors to `stderr` and warnings to `stdout`. */
  stream?: 'stdout' | 'stderr';
}

/** Longer lines are values of a plan, or whole plans. */
const MAX_LINE_LENGTH = 1_000_000;
// eslint-disable-next-line no-control-regex -- terminal codes start with an escape character
const DECORATION = /\x1b\[[\d;?]*[A-Za-z]|\ufeff/g;
/** A downloaded log has the time in front, and one from `gh run view` the job and step too. */
const RUNNER_STAMP = /^(?:\S[^\t]*\t[^\t]*\t)?\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z(?: |$)/;
/** Windows PowerShell names the program before its first line of standard error. */
const POWERSHELL_LEAD = /^(?:terraform|tofu)(?:\.exe)? : /;
/** Box drawing in UTF-8, as PowerShell passes it on under the code pages 437, 850 and 1252. */
const MISREAD_BOX = [
  [/(?:Γò╖|ÔòÀ|â•·)/, '╷'],
  [/(?:Γò╡|ÔòÁ|â•µ)/, '╵'],
  [/(?:Γöé|Ôöé|â”‚)/g, '│'],
  [/(?:Γö£|Ôö£|â”œ)/, '├'],
] as const;
/** False for a line that none of the four patterns above can match, as most cannot. */
const MAY_NEED_CLEANING = /[^ -~]|\dZ| : /;
const TERRAGRUNT =
  /^\d\d:\d\d:\d\d\.\d{3} (STDOUT|STDERR|ERROR|WARN|INFO|DEBUG|TRACE) *(?:\[(.+?)\](?: |$))?((?:terraform|tofu)[\w.-]*:(?: |$))?/;
const LISTED_UNIT = /^[-│├╰└─ ]*(?:Unit|Module) (\S+)$|^[│ ]*[├╰└]── (\S+)$/;

/** The lines of each chunk in turn. */
function* rawLines(path: string): Generator<string[]> {
  const decoder = new TextDecoder();
  let rest = '';
  for (const chunk of asUtf8(fileChunks(path))) {
    const text = rest + decoder.decode(chunk, { stream: true });
    // Where lines end in a line feed, a lone carriage return is a part of some value.
    const lines = text.split(text.includes('\n') ? '\n' : '\r');
    rest = (lines.pop() ?? '').slice(0, MAX_LINE_LENGTH);
    yield lines;
  }
  yield [rest];
}

function clean(raw: string): string {
  if (!MAY_NEED_CLEANING.test(raw)) return raw.trimEnd();
  const plain = raw.replace(DECORATION, '');
  // The pattern is slow on the many lines that cannot match.
  const unstamped = plain.includes('Z') ? plain.replace(RUNNER_STAMP, '') : plain;
  const text = unstamped.replace(POWERSHELL_LEAD, '').trimEnd();
  return /[ΓÔâ]/.test(text)
    ? MISREAD_BOX.reduce((mended, [misread, box]) => mended.replace(misread, box), text)
    : text;
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    return text.startsWith('{') ? (JSON.parse(text) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

/** Terragrunt names one unit by a relative path, an absolute one, or its cache. */
export class Units {
  private readonly known = new Set<string>();

  named(path: string): string | undefined {
    const unit = path
      .replaceAll('\\', '/')
      .replace(/(?:^|\/)\.terragrunt-cache(?:\/.*)?$/, '')
      .replace(/^\.(?:\/|$)/, '');
    if (unit === '') return undefined;
    if (/^(?:\/|[A-Za-z]:)/.test(unit)) {
      const steps = unit.split('/');
      const endings = unique(steps.map((_, index) => steps.slice(index).join('/')));
      return endings.find((ending) => this.known.has(ending)) ?? unit;
    }
    this.known.add(unit);
    return unit;
  }
}

const ownLevelOf = (level: string) => (level.toLowerCase() === 'error' ? 'error' : 'other');

const streamOf = (level: string) =>
  (['stdout', 'stderr'] as const).find((stream) => stream === level.toLowerCase());

/** While `isInValue`, a line is a value's text, even if it looks like one of Terragrunt's. */
export function* linesOf(path: string, units: Units, isInValue: () => boolean): Generator<Line> {
  let last: Line | undefined;
  function unwrap(text: string): Line[] {
    if (isInValue()) return [{ text }];
    const prefix = TERRAGRUNT.exec(text);
    if (prefix) {
      const [{ length }, level = '', unit, tool] = prefix;
      const stream = streamOf(level);
      const ownLevel = tool || stream ? undefined : ownLevelOf(level);
      last = { text: text.slice(length), unit: unit && units.named(unit), ownLevel, stream };
      return [last];
    }
    const record = text.startsWith('{"time"') ? parseObject(text) : undefined;
    if (typeof record?.msg === 'string') {
      const folder = record['working-dir'];
      const unit = typeof folder === 'string' ? units.named(folder) : undefined;
      const ownLevel = 'tf-path' in record ? undefined : ownLevelOf(String(record.level));
      const stream = streamOf(String(record.level));
      const lines = record.msg.replace(/\n$/, '').split('\n');
      return lines.map((line, index) => ({
        text: clean(line),
        unit,
        ownLevel,
        stream,
        continues: ownLevel && index > 0,
      }));
    }
    if (last?.ownLevel === 'error' && !/^(?:[{╷]|Error: |Pushed )/.test(text))
      return [{ ...last, text, continues: true }];
    last = undefined;
    return [{ text }];
  }

  for (const chunk of rawLines(path)) {
    for (const raw of chunk) {
      for (const line of unwrap(clean(raw))) {
        const listed = LISTED_UNIT.exec(line.text);
        if (listed) units.named(listed[1] ?? listed[2] ?? '');
        yield line;
      }
    }
  }
}
