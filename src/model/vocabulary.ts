export const CHANGE_KINDS = [
  'create',
  'in-place',
  'replace',
  'destroy',
  'forget',
  'read',
  'move',
  'import',
  'unknown',
] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** Most important first. */
export const SEVERITIES = ['high', 'medium', 'low'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Mildest first. */
export const LEVELS = ['ignore', 'warn', 'approve', 'block'] as const;
export type Level = (typeof LEVELS)[number];

/** Mildest first. */
export const VERDICTS = ['pass', 'needs-approval', 'blocked'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const PRESETS = ['recommended', 'data-only', 'advisory', 'strict'] as const;
export type Preset = (typeof PRESETS)[number];

/** What stands in a review for a value that cannot be shown. */
export const SENSITIVE = '(sensitive)';
export const HIDDEN = '(hidden)';
export const UNKNOWN = '(known after apply)';

export function isDestructive(kind: ChangeKind): boolean {
  return kind === 'replace' || kind === 'destroy';
}

/** What redaction leaves of a part of a name. Addresses that it would make equal are numbered. */
const HIDDEN_PART = /\(sensitive(?: \d+)?\)/;

/** The parts of a name around its redacted parts. A name with no redaction is one part. */
export function visibleParts(name: string): string[] {
  return name.includes('(sensitive') ? name.split(HIDDEN_PART) : [name];
}

/** The blocks that change the state, and no real object. */
export const STATE_BLOCKS: ReadonlySet<string> = new Set(['moved', 'import', 'removed']);

/**
 * Words in findings that the layout goes by. Saved reviews have no field for what they say, so
 * they cannot be reworded.
 */
export const FIXED_WORDS = {
  helper: 'A helper',
  lost: 'Lost: ',
  defaultMoved: 'Its default moved when',
} as const;
