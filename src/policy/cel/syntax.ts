/**
 * Finds the mistakes in a parsed expression, and rewrites it for ./runtime.ts. Every read of the
 * plan becomes a call, so that a failure is a CEL value, and every value is charged to the budget.
 */
import { VARIABLES } from '../../model/check.js';
import { unique } from '../../model/collections.js';
import { InputError } from '../../model/errors.js';
import type { Path } from '../../model/path.js';
import { listed, quote, shorten } from '../../model/prose.js';
import { CHANGE_KINDS } from '../../model/vocabulary.js';
import { suggestion } from '../../model/nearest.js';

export type Runtime = typeof import('./runtime.js');
type Expr = NonNullable<ReturnType<Runtime['parse']>['expr']>;
type Kind<K> = Extract<Expr['exprKind'], { case: K }>['value'];
type Constant = { case: 'stringValue'; value: string } | { case: 'doubleValue'; value: number };

const MAX_NESTED_MACROS = 3;
const MAX_CHAIN = 100;
const MAX_REPEAT = 1000;
const TYPE_NAMES = ['int', 'uint', 'double', 'bool', 'string', 'bytes', 'list', 'map', 'null_type'];
/** The library runs these itself, and they take failures as operands. */
const LOGIC = ['_&&_', '_||_', '_?_:_', '@not_strictly_false'];
const COMPARISONS = ['_==_', '_!=_', '@in'];
const MACROS = ['has', 'all', 'exists', 'exists_one', 'filter', 'map'];

const node = (exprKind: Expr['exprKind']): Expr => ({
  $typeName: 'cel.expr.Expr',
  id: 0n,
  exprKind,
});
const constant = (constantKind: Constant) =>
  node({ case: 'constExpr', value: { $typeName: 'cel.expr.Constant', constantKind } });
const text = (value: string) => constant({ case: 'stringValue', value });
const call = (name: string, ...args: Expr[]) =>
  node({ case: 'callExpr', value: { $typeName: 'cel.expr.Expr.Call', function: name, args } });
const paid = (expr: Expr) => call('@pay', expr);
const shown = (name: string) => quote(shorten(name, 60));

function literalOf(expr: Expr | undefined): string | number | undefined {
  if (expr?.exprKind.case !== 'constExpr') return undefined;
  const literal = expr.exprKind.value.constantKind;
  if (literal.case === 'int64Value') return Number(literal.value);
  return literal.case === 'stringValue' ? literal.value : undefined;
}

function nameOf(expr: Expr | undefined): string | undefined {
  return expr?.exprKind.case === 'identExpr' ? expr.exprKind.value.name : undefined;
}

/** RE2 takes time in proportion to the text and to the pattern, with its repeats written out. */
function sizeOfPattern(argument: Expr | undefined, { ENVIRONMENT, isCelError }: Runtime): number {
  const pattern = literalOf(argument);
  if (typeof pattern !== 'string')
    throw new InputError('must give `matches` its pattern as one quoted string.');
  const counts = [...pattern.matchAll(/(\d+),?\}/g)].map(([, count]) => Math.max(Number(count), 1));
  const tried = ENVIRONMENT.funcs.find('matches')?.call(0, '', [pattern]);
  if (isCelError(tried))
    throw new InputError(`has a pattern that RE2 refuses: ${quote(shorten(tried.message, 120))}.`);
  return (
    pattern.length *
    Math.min(
      counts.reduce((a, b) => a * b, 1),
      MAX_REPEAT,
    )
  );
}

/** Refuses an unknown kind: `kind == "update"` would never be true, and nobody would notice. */
function checkKinds({ function: name, args }: Kind<'callExpr'>): void {
  if (!COMPARISONS.includes(name) || !args.some((arg) => nameOf(arg) === 'kind')) return;
  const operands = args.flatMap((arg) =>
    arg.exprKind.case === 'listExpr' ? arg.exprKind.value.elements : arg,
  );
  for (const word of operands.map(literalOf)) {
    if (typeof word !== 'string' || CHANGE_KINDS.some((kind) => kind === word)) continue;
    throw new InputError(
      `compares \`kind\` with ${shown(word)}. The kinds are ${listed(CHANGE_KINDS.map(quote))}.`,
    );
  }
}

function checkFunction(
  { function: name, target, args }: Kind<'callExpr'>,
  { ENVIRONMENT }: Runtime,
): void {
  if (LOGIC.includes(name)) return;
  const overloads = [...(ENVIRONMENT.funcs.find(name) ?? [])];
  if (overloads.some((each) => !each.target === !target && each.arguments.length === args.length))
    return;
  if (overloads.length > 0 || MACROS.includes(name))
    throw new InputError(`calls ${shown(name)} with the wrong arguments.`);
  const functions = unique([...ENVIRONMENT.funcs].map((each) => each.name)).filter((each) =>
    /^[a-z]/.test(each),
  );
  throw new InputError(
    `calls ${shown(name)}, which is not a function.${suggestion(name, [...functions, ...MACROS]) ?? ''}`,
  );
}

interface Scope {
  /** The variables of the macros around a node. */
  names: readonly string[];
  depth: number;
}

export function prepare(root: Expr | undefined, runtime: Runtime): { tree: Expr; reads: Path[] } {
  const reads = new Map<string, Path>();
  let chain = 0;

  function variable(expr: Expr, name: string, { names }: Scope, below: Path): Expr {
    // A macro's accumulator is not charged here: its parts were, and it may hold a failure.
    if (names.includes(name)) return /^(@|__)result/.test(name) ? expr : paid(expr);
    if (name === 'before' || name === 'after') reads.set(JSON.stringify(below), below);
    if (VARIABLES.some((known) => known === name)) return call('@variable', text(name));
    if (TYPE_NAMES.includes(name)) return expr;
    const hint =
      suggestion(name, [...VARIABLES, ...names]) ??
      ` The variables are ${listed(VARIABLES.map(quote))}, and a string needs quotes.`;
    throw new InputError(`reads ${shown(name)}, which is not a variable.${hint}`);
  }

  function invocation(value: Kind<'callExpr'>, scope: Scope, below: Path): Expr {
    const [first, second] = value.args;
    if (value.function === '_[_]') {
      const step = literalOf(second);
      return paid(
        call(
          '@member',
          visit(first, scope, step === undefined ? [] : [step, ...below]),
          visit(second, scope),
        ),
      );
    }
    checkFunction(value, runtime);
    checkKinds(value);
    let target = value.target && visit(value.target, scope);
    if (target && value.function === 'matches') {
      target = call(
        '@scan',
        target,
        constant({ case: 'doubleValue', value: sizeOfPattern(first, runtime) }),
      );
    }
    const args = value.args.map((arg) => visit(arg, scope));
    if (COMPARISONS.includes(value.function))
      return paid(call('@compare', text(value.function), ...args));
    const rewritten = node({ case: 'callExpr', value: { ...value, target, args } });
    return LOGIC.includes(value.function) ? rewritten : paid(rewritten);
  }

  function macro(value: Kind<'comprehensionExpr'>, scope: Scope): Expr {
    if (scope.depth >= MAX_NESTED_MACROS) {
      throw new InputError(
        `nests macros such as \`exists\` more than ${MAX_NESTED_MACROS} deep. Split the check.`,
      );
    }
    const inner = { names: [...scope.names, value.iterVar, value.accuVar], depth: scope.depth + 1 };
    return node({
      case: 'comprehensionExpr',
      value: {
        ...value,
        iterRange: call('@range', visit(value.iterRange, scope)),
        loopStep: visit(value.loopStep, inner),
      },
    });
  }

  /** `below` is the constant path that the nodes around this one select from it. */
  function visit(expr: Expr | undefined, scope: Scope, below: Path = []): Expr {
    // The library recurses once for each link of `a + b + c`.
    if (++chain > MAX_CHAIN)
      throw new InputError(`chains more than ${MAX_CHAIN} operations. Split the check.`);
    const rewritten = rewrite(expr, scope, below);
    chain--;
    return rewritten;
  }

  function rewrite(expr: Expr | undefined, scope: Scope, below: Path): Expr {
    const kind = expr?.exprKind;
    if (!expr || kind?.case === undefined) throw new InputError('is not valid CEL.');
    switch (kind.case) {
      case 'constExpr':
        return expr;
      case 'identExpr':
        return variable(expr, kind.value.name, scope, below);
      case 'selectExpr': {
        const { operand, field, testOnly } = kind.value;
        return paid(
          call(
            testOnly ? '@has' : '@member',
            visit(operand, scope, [field, ...below]),
            text(field),
          ),
        );
      }
      case 'callExpr':
        return invocation(kind.value, scope, below);
      case 'comprehensionExpr':
        return macro(kind.value, scope);
      case 'listExpr': {
        const elements = kind.value.elements.map((element) => visit(element, scope));
        return paid(node({ case: 'listExpr', value: { ...kind.value, elements } }));
      }
      case 'structExpr': {
        const entries = kind.value.entries.map((entry) => {
          const key = entry.keyKind.case === 'mapKey' ? entry.keyKind.value : undefined;
          return {
            ...entry,
            keyKind: { case: 'mapKey' as const, value: visit(key, scope) },
            value: visit(entry.value, scope),
          };
        });
        return paid(node({ case: 'structExpr', value: { ...kind.value, entries } }));
      }
    }
  }

  const tree = visit(root, { names: [], depth: 0 });
  return { tree, reads: [...reads.values()] };
}
