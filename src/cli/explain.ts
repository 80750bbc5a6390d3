import { InputError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import { RULE_IDS, type RuleId } from '../model/rule-ids.js';
import { PRESETS } from '../model/vocabulary.js';
import { suggestion } from '../policy/nearest.js';
import { presetLevel } from '../policy/policy.js';
import { parseCommand, usageError } from './arguments.js';
import { EXIT, printResult } from './output.js';
import { RULE_DOCS } from './rule-docs.js';

const WIDTH = 80;
const LEVEL_OF_CHECK =
  "Its check's own in every preset, unless `rules` or an override names `custom`.";

export function run(args: string[]): number {
  const [id, ...extra] = parseCommand(args, {}).positionals;
  if (extra.length > 0) throw usageError('`plangate explain` takes one rule.');
  printResult(id === undefined ? listRules() : explainRule(findRule(id)));
  return EXIT.pass;
}

function findRule(id: string): RuleId {
  const rule = RULE_IDS.find((candidate) => candidate === id);
  if (rule) return rule;
  const hint = suggestion(id, RULE_IDS) ?? '';
  throw new InputError(`${quote(id)} is not a rule.${hint} \`plangate explain\` lists them all.`);
}

/** A rule's text under its headings, for the terminal and the rule reference alike. */
export function sectionsOf(id: RuleId): [heading: string, prose: string][] {
  const doc = RULE_DOCS[id];
  const levels = PRESETS.map((preset) => {
    const [usual, grave] = [presetLevel(preset, id), presetLevel(preset, id, 'high')];
    return `${quote(usual)} in ${preset}${grave === usual ? '' : ` (${quote(grave)} at high severity)`}`;
  });
  return [
    ['Raised when', doc.raisedWhen],
    ['Why it matters', doc.why],
    ['To clear it', doc.toClear],
    ['Level by preset', id === 'custom' ? LEVEL_OF_CHECK : `${levels.join(', ')}.`],
  ];
}

function explainRule(id: RuleId): string {
  const sections = sectionsOf(id).map(([heading, prose]) => `${heading}\n${wrap('  ', prose)}`);
  return [`${id}\n`, ...sections].join('\n');
}

function listRules(): string {
  const column = Math.max(...RULE_IDS.map((id) => id.length)) + 2;
  const rows = RULE_IDS.map((id) => {
    const [firstSentence = ''] = RULE_DOCS[id].raisedWhen.split(/(?<=\.) (?=[A-Z`])/);
    return wrap(id.padEnd(column), firstSentence);
  });
  return `${rows.join('')}\nFor more about one, run \`plangate explain RULE\`.\n`;
}

/** Lines that start with `lead`, or with as many spaces. Quoted text is not broken. */
function wrap(lead: string, prose: string): string {
  let text = '';
  let line = lead;
  for (const word of prose.match(/(?:`[^`]*`|\S)+/g) ?? []) {
    if (line.length > lead.length && line.length + word.length > WIDTH) {
      text += `${line.trimEnd()}\n`;
      line = ' '.repeat(lead.length);
    }
    line += `${word} `;
  }
  return `${text}${line.trimEnd()}\n`;
}
