/*
 * V8 scans the whole bundle on every run, and webpack leaves it to a minifier to remove dead code.
 * This takes out of the libraries what nothing uses, and their comments. It rewrites no line, and
 * leaves our own code as it is.
 */
import ts from 'typescript';

const HEADING = /^(?:\/\*\*\*\/ "|;\/\/ CONCATENATED MODULE: )(.+)/gm;
/** Notices of rights, and webpack's signposts. */
const COMMENT_TO_KEEP = /^\/\*!|copyright|licen[cs]e|^\/\/ (?:EXPORTS|EXTERNAL MODULE)/i;
/** What webpack puts before a value that it has found to be unused and free of effects. */
const KNOWN_PURE = '(/* unused pure expression or super */ null &&';
const ENDPOINT_TABLE = '@octokit/plugin-rest-endpoint-methods/dist-src/generated/endpoints.js';

function eachNode(node, visit) {
  visit(node);
  ts.forEachChild(node, (child) => void eachNode(child, visit));
}

/** Every name in a node, be it of a variable or a property. Too many only keep more code. */
function namesIn(node) {
  const names = new Set();
  eachNode(node, (each) => ts.isIdentifier(each) && names.add(each.text));
  return names;
}

function hasNoEffect(value) {
  if (!value || ts.isFunctionLike(value) || ts.isLiteralExpression(value)) return true;
  if (ts.isArrayLiteralExpression(value)) return value.elements.every(hasNoEffect);
  return value.getText().startsWith(KNOWN_PURE);
}

const runsWithItsClass = (member) =>
  ts.isClassStaticBlockDeclaration(member) ||
  (member.name && ts.isComputedPropertyName(member.name)) ||
  (ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Static &&
    !hasNoEffect(member.initializer));

/** The name that a statement declares, if it does nothing else. */
function declaredBy(statement) {
  if (ts.isFunctionDeclaration(statement)) return statement.name.text;
  if (ts.isClassDeclaration(statement)) {
    const parent = statement.heritageClauses?.[0].types[0].expression;
    const isPlain = !parent || ts.isIdentifier(parent) || hasNoEffect(parent);
    return isPlain && !statement.members.some(runsWithItsClass) ? statement.name.text : undefined;
  }
  if (!ts.isVariableStatement(statement)) return undefined;
  const [{ name, initializer }, ...others] = statement.declarationList.declarations;
  return others.length === 0 && hasNoEffect(initializer) ? name.text : undefined;
}

/** The declarations of one module that none of its other statements can reach. */
function unreachable(statements, mayGo) {
  const unreached = new Map();
  const reached = [];
  for (const statement of statements) {
    const name = mayGo(statement) ? declaredBy(statement) : undefined;
    if (name === undefined) reached.push(statement);
    else unreached.set(name, [...(unreached.get(name) ?? []), statement]);
  }
  for (const statement of reached) {
    for (const name of namesIn(statement)) {
      reached.push(...(unreached.get(name) ?? []));
      unreached.delete(name);
    }
  }
  return [...unreached.values()].flat();
}

/** Of Octokit's thousand methods, those whose names are not in our code. */
function unusedEndpoints(table, ourNames) {
  const scopes = table.declarationList.declarations[0].initializer.properties ?? [];
  return scopes
    .flatMap(({ initializer }) => initializer.properties)
    .filter(({ name }) => !ourNames.has(name.text));
}

/** The comments on lines of their own before a node. A notice keeps those around it. */
function commentsBefore(node, code) {
  const comments = ts.getLeadingCommentRanges(code, node.pos) ?? [];
  return comments.some(({ pos, end }) => COMMENT_TO_KEEP.test(code.slice(pos, end)))
    ? []
    : comments.map(({ pos, end }) => [pos, end]);
}

/** Cuts out those ranges that are whole lines, but for a comma after them. */
function withoutLines(code, ranges) {
  const restOfLine = /,?[ \t]*\r?\n/y;
  let result = '';
  let copied = 0;
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    const lineStart = code.lastIndexOf('\n', start) + 1;
    restOfLine.lastIndex = end;
    if (lineStart < copied || code.slice(lineStart, start).trim() || !restOfLine.test(code))
      continue;
    result += code.slice(copied, lineStart);
    copied = restOfLine.lastIndex;
  }
  return result + code.slice(copied);
}

export function pruneLibraries(code) {
  const headings = [...code.matchAll(HEADING)];
  const pathOf = (node) => {
    const start = node.getStart();
    return headings.findLast(({ index }) => index < start)?.[1] ?? '';
  };
  const isOfLibrary = (statement) => pathOf(statement).includes('node_modules/');

  const modules = [];
  eachNode(ts.createSourceFile('bundle.js', code, ts.ScriptTarget.Latest, true), (node) => {
    if (!ts.isVariableDeclaration(node) || node.name.text !== '__webpack_modules__') return;
    const inner = (value) => (ts.isParenthesizedExpression(value) ? value.expression : value);
    for (const { initializer } of inner(node.initializer).properties)
      modules.push(inner(initializer).body.statements);
  });

  const statements = modules.flatMap((each) => [...each]);
  const ours = statements.filter((statement) => !isOfLibrary(statement));
  const ourNames = new Set(ours.flatMap((statement) => [...namesIn(statement)]));
  const unused = [
    ...modules.flatMap((each) => unreachable(each, isOfLibrary)),
    ...statements
      .filter((each) => ts.isVariableStatement(each) && pathOf(each).endsWith(ENDPOINT_TABLE))
      .flatMap((table) => unusedEndpoints(table, ourNames)),
  ];
  const ranges = unused.map((node) => [node.getStart(), node.end]);
  for (const statement of statements.filter(isOfLibrary))
    eachNode(statement, (node) => ranges.push(...commentsBefore(node, code)));
  return withoutLines(code, ranges);
}
