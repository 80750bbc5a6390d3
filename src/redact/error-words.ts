/* An error without its values. Its text does not mark them, so only words that are known to be Terraform's stay. */
import type { ToolError } from '../model/review.js';

const WORDS = new Set(
  `a access acquiring allowed an and argument arguments attribute available backend be block body
  call can canceled cancelled cannot character check closing condition configuration configuring
  conflicting constraint constraints core could count create creating credential credentials cycle
  data declaration definition delete deleting dependency destroyed did directory download duplicate
  error evaluating execution existing expected expression extraneous failed file final for for_each
  found from function get halted in inconsistent incorrect index initialization input install
  installed instance insufficient invalid is it key label legacy load local local-exec lock managed
  many missing module modifying name newline no not of operation or output packages plan planning
  plugins postcondition precondition produced provider provisioner query read reading redefined
  reference refers refreshing remote remote-exec required resource result run saved sensitive source
  sources stale state string template terraform terragrunt the to too type unclosed undeclared
  unknown unreadable unsupported unterminated update updating valid value values variable variables
  version waiting`.split(/\s+/),
);

export function errorWithoutValues(error: ToolError): ToolError {
  const words = error.summary.split(' ');
  const end = words.findIndex((word) => !WORDS.has(word.toLowerCase().replace(/:$/, '')));
  const summary = end === -1 ? error.summary : [...words.slice(0, end), '…'].join(' ');
  return { ...error, summary, detail: undefined };
}
