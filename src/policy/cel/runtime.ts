/* The functions that an expression runs with, and a plan's values in the library's types. */
import {
  celEnv,
  celFunc,
  celList,
  celMap,
  celMethod,
  CelScalar,
  isCelError,
  isCelList,
  isCelMap,
  listType,
  mapType,
  type CelMap,
  type CelValue,
  plan,
} from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import type { Operand, OperandList, OperandMap, Variables } from '../../model/check.js';
import { spend, weightless, weightOf, withBudget } from './budget.js';

export { isCelError, parse } from '@bufbuild/cel';

const { BOOL, DOUBLE, DYN, INT, NULL, STRING } = CelScalar;
const LIST = listType(DYN);
const MAP = mapType(DYN, DYN);

let variables: Variables | undefined;
const planMaps = new WeakMap<CelMap, OperandMap>();

function withVariables<T>(given: Variables, evaluate: () => T): T {
  variables = given;
  try {
    return evaluate();
  } finally {
    variables = undefined;
  }
}

function paidFor(value: CelValue): CelValue {
  spend(1 + weightOf(value));
  return value;
}

function toCel(operand: Operand): CelValue {
  if (typeof operand !== 'object' || operand === null) return paidFor(operand);
  return paidFor(weightless('length' in operand ? lazyList(operand) : lazyMap(operand)));
}

/** Lazy lists and maps replace only the members that the CEL library reads. */

function lazyList(list: OperandList) {
  const get = (index: number) =>
    Number.isInteger(index) && index >= 0 && index < list.length
      ? toCel(list.at(index))
      : undefined;
  function* values() {
    for (let index = 0; index < list.length; index++) yield get(index);
  }
  return Object.defineProperties(celList([]), {
    size: { value: list.length },
    get: { value: get },
    values: { value: values },
  });
}

function lazyMap(map: OperandMap) {
  const get = (key: unknown) => {
    const operand = typeof key === 'string' ? map.get(key) : undefined;
    return operand === undefined ? undefined : toCel(operand);
  };
  const keys = () => {
    const all = map.keys();
    spend(all.length);
    return all;
  };
  function* entries() {
    for (const key of keys()) yield [key, get(key)];
  }
  const lazy = Object.defineProperties(celMap(new Map()), {
    size: { get: () => keys().length },
    get: { value: get },
    keys: { value: () => keys().values() },
    entries: { value: entries },
  });
  planMaps.set(lazy, map);
  return lazy;
}

const BLOCK_IS_LIST = 'a block is a list, so write [0] or use exists';

function member(whole: CelValue, key: CelValue): CelValue {
  if (isCelList(whole) && typeof key === 'string') throw new TypeError(BLOCK_IS_LIST);
  const isKey = typeof key !== 'object';
  let found: CelValue | undefined;
  if (isKey && isCelMap(whole)) found = whole.get(key);
  if (isCelList(whole) && (typeof key === 'bigint' || Number.isInteger(key)))
    found = whole.get(Number(key));
  if (found === undefined)
    throw new RangeError(`no such key: ${isKey ? String(key) : 'not a string or a number'}`);
  return found;
}

function isSet(whole: CelValue, key: string): boolean {
  if (whole === null) return false;
  if (isCelMap(whole)) return planMaps.get(whole)?.isSet(key) ?? whole.has(key);
  throw new TypeError(isCelList(whole) ? BLOCK_IS_LIST : 'only a map has fields');
}

const shapeOf = (value: CelValue) =>
  isCelList(value) ? 'list' : isCelMap(value) ? 'map' : 'value';

/** Why two values could never be equal, if that is likely a mistake in the expression. */
function mismatch(a: CelValue, b: CelValue): string | undefined {
  if (a === null || b === null) {
    const isEmptyList = [a, b].some((each) => isCelList(each) && each.size === 0);
    return isEmptyList
      ? 'a block that is left out is an empty list, not null, so use size'
      : undefined;
  }
  const shapes = [shapeOf(a), shapeOf(b)];
  if (shapes[0] !== shapes[1]) return `it compares a ${shapes.join(' with a ')}; ${BLOCK_IS_LIST}`;
  const isSpelledAlike = typeof a !== 'object' && typeof b !== 'object' && String(a) === String(b);
  return isSpelledAlike && typeof a !== typeof b
    ? 'it compares a string with a number or a bool'
    : undefined;
}

/** Throws on a likely type mistake. CEL would call the values unequal, and never match. */
function compare(operator: string, a: CelValue, b: CelValue): CelValue {
  const result = ENVIRONMENT.funcs.find(operator)?.call(0, undefined, [a, b]);
  if (typeof result !== 'boolean')
    throw isCelError(result) ? result : new TypeError('in needs a list or a map');
  if (result !== (operator === '_!=_')) return result;
  const others = operator !== '@in' ? [b] : isCelList(b) ? [...b] : [];
  const mistakes = others.map((other) => mismatch(a, other));
  const mistake = mistakes.find((each) => each !== undefined);
  // A list may mix types on purpose, as in `["", []]`.
  const isMixed = new Set(others.map(shapeOf)).size > 1;
  if (mistake !== undefined && !isMixed) throw new TypeError(mistake);
  return result;
}

/** Reads the list that a macro such as `exists` walks, so that `&&` can absorb a failure. */
function range(whole: CelValue): CelValue {
  if (whole === null) return celList([]);
  if (!isCelList(whole) && !isCelMap(whole)) return whole;
  spend(whole.size);
  return celList(isCelMap(whole) ? [...whole.keys()] : [...whole]);
}

/** Calls that ./syntax.ts writes into the tree. No expression can name them. */
const INSERTED = [
  celFunc('@variable', [STRING], DYN, (name) =>
    toCel(variables?.[name as keyof Variables]() ?? null),
  ),
  celFunc('@member', [DYN, DYN], DYN, member),
  celFunc('@has', [DYN, STRING], BOOL, isSet),
  celFunc('@compare', [STRING, DYN, DYN], DYN, compare),
  celFunc('@range', [DYN], DYN, range),
  celFunc('@pay', [DYN], DYN, paidFor),
  celFunc('@scan', [DYN, DOUBLE], DYN, (text, patternSize) => {
    spend(((1 + weightOf(text)) * patternSize) / 10);
    return text;
  }),
];

/** A plan has one type of number, so `after.size + 1` must not depend on how the 1 is written. */
const ARITHMETIC = Object.entries<(a: number, b: number) => number>({
  '_+_': (a, b) => a + b,
  '_-_': (a, b) => a - b,
  '_*_': (a, b) => a * b,
  '_/_': (a, b) => a / b,
  '_%_': (a, b) => a % b,
}).flatMap(([name, apply]) => [
  celFunc(name, [DOUBLE, DOUBLE], DOUBLE, apply),
  celFunc(name, [DOUBLE, INT], DOUBLE, (a, b) => apply(a, Number(b))),
  celFunc(name, [INT, DOUBLE], DOUBLE, (a, b) => apply(Number(a), b)),
]);

const COLLECTIONS = [
  celFunc('@in', [STRING, MAP], BOOL, (key, map) => planMaps.get(map)?.lists(key) ?? map.has(key)),
  // The library's `+` nests lists, one level for each element that `map` or `filter` keeps.
  celFunc('_+_', [LIST, LIST], LIST, (a, b) => [...a, ...b]),
  // Terraform writes a list or map that is not set as null.
  celFunc('@in', [DYN, NULL], BOOL, () => false),
  celFunc('size', [NULL], INT, () => 0n),
  celMethod('size', NULL, [], INT, () => 0n),
];

/** `replace`, `join` and `format` are left out: their result can be huge before it is charged. */
const TEXT = strings.filter(({ name }) =>
  ['lowerAscii', 'upperAscii', 'trim', 'split', 'substring'].includes(name),
);

export const ENVIRONMENT = celEnv({ funcs: [...INSERTED, ...ARITHMETIC, ...COLLECTIONS, ...TEXT] });

/** The runner gives undefined for a run that exceeds its budget. */
export function runnerOf(tree: Parameters<typeof plan>[1]) {
  const run = plan(ENVIRONMENT, tree);
  return (variables: Variables) => withBudget(() => withVariables(variables, run));
}
