/** A report for a terminal or a log: the comment's layout, unfolded, with every object named. */
import { groupBy } from '../model/collections.js';
import { offersOf, PASSED_OVER, type Report } from '../model/report.js';
import { DEFAULT_APPROVERS } from './comment/approvals.js';
import { decisionsOf } from './decisions.js';
import { titleOf } from './headline.js';
import { layoutOf, type Block } from './layout.js';
import { hanging, paragraphs } from './markdown.js';
import type { Medium } from './medium.js';
import { painter, styled, type Style } from './paint.js';
import { breakLeadingCommand, visible } from './plain-text.js';

const VERDICT_STYLES = { pass: 'green', 'needs-approval': 'yellow', blocked: 'red' } as const;
const SIGN_STYLES: Partial<Record<string, Style>> = { '+': 'green', '-': 'red' };

export interface TerminalOptions {
  color: boolean;
  /** Every value of every change, and each object's own where they differ. */
  full?: boolean;
}

const indented = (block: string) => `  ${hanging(block)}`;

function terminal(color: boolean): Medium {
  const paint = painter(color);
  const strong = (text: string) => (color ? styled(text, 'bold') : text);
  const line = (language: string, text: string) =>
    paint(text, language === 'diff' ? SIGN_STYLES[text.charAt(0)] : undefined);
  return {
    prose: (message) => visible(message.trim()),
    fence: (language, lines) => indented(lines.map((text) => line(language, text)).join('\n')),
    strong,
    heading: (_, text) => strong(text),
    details: (summary, body) => `${strong(summary)}\n${indented(body)}`,
    alert: (_, lines) => lines.join('\n'),
  };
}

function approvalLines(report: Report): string[] {
  const offers = groupBy(
    offersOf(report),
    ({ approvers }) => approvers ?? report.approvers ?? DEFAULT_APPROVERS,
  );
  return [...offers].flatMap(([approvers, same]) => [
    `${approvers} posts on the pull request:`,
    ...same.map(({ line }) => line),
  ]);
}

export function renderTerminal(report: Report, { color, full = false }: TerminalOptions): string {
  const paint = painter(color);
  const { open, folded } = layoutOf(
    { report, medium: terminal(color), full, namesAll: true },
    Infinity,
  );
  const whole = (block: Block) =>
    typeof block === 'object'
      ? block.items.length > 0 && block.wrap(block.items.map(({ render }) => render()))
      : block;
  const section = (title: string, lines: string[], style?: Style) =>
    lines.length > 0 &&
    [paint(title, 'bold'), ...lines.map((line) => paint(line, style))].join('\n');
  const decisions = decisionsOf(report).map(({ ruling, reason }) =>
    reason === undefined ? `  ${ruling}` : `  ${ruling} Reason: ${reason}`,
  );
  const passedOver = (report.passedOver ?? []).map(
    ({ file, reason }) => `  ${file}: ${PASSED_OVER[reason]}`,
  );
  const text = paragraphs([
    paint(`Plan review: ${titleOf(report)}`, VERDICT_STYLES[report.verdict]),
    ...open.map(whole),
    // The lines are not indented, as an indented line does not count when it is pasted.
    section('To approve', approvalLines(report)),
    section('Policy', decisions, 'dim'),
    ...folded.map(whole),
    section('Skipped', passedOver, 'dim'),
  ]);
  return `${text.includes('::') ? text.split('\n').map(breakLeadingCommand).join('\n') : text}\n`;
}
