/* The edits that a pull request makes to a module's code or to a var file, whatever the plan. */
import { posix } from 'node:path';
import { cached, groupBy, memoize, memoizeText, unique } from '../../model/collections.js';
import type { Path } from '../../model/path.js';
import type { Edit, Location } from '../../model/review.js';
import { STATE_BLOCKS } from '../../model/vocabulary.js';
import {
  gatherBlocks,
  isCodeFile,
  OVERRIDE_FILE,
  type Definition,
  type Requirement,
} from '../../source/blocks.js';
import type { PullRequest, Revision } from '../../source/changed-lines.js';
import type { SourceModule } from '../../source/checkout.js';
import type { FilePatch } from '../../source/diff.js';
import { membersByName } from '../../source/locate.js';
import { membersNamed, membersOf, type Entry } from '../../source/outline.js';
import { compare, compareMembers, meaningOf, type Differing, type Steps } from './compare.js';

/** Unredacted. One object stands for an edit in all the plans that it leads to. */
export interface SourceEdit extends Differing {
  kind: Edit['kind'];
  name: Path;
  location: Location;
  /** The edit of the whole argument, local or variable that this one is a part of. */
  whole?: SourceEdit;
  /** It gives a module call other code. */
  isRelease?: boolean;
  /** For `version`: the old and the new one, where they are written. */
  versions?: [string | undefined, string | undefined];
}

export interface ModuleEdits {
  /** By the address of a block. A provider's is `provider.aws` or `provider.aws.ALIAS`. */
  byBlock: Map<string, SourceEdit[]>;
  /** The `moved`, `import` and `removed` blocks that come or go. */
  statements: SourceEdit[];
  /** The entries of `required_providers` as they were. */
  requirements: Requirement[];
  /** The pull request adds every file of the module. */
  isNew: boolean;
  /** A patch cannot be read, or the edit is one whose reach the code does not show. */
  isInDoubt: boolean;
}

export const folderOf = (path: string) => posix.dirname(path).replace(/^\.$/, '');

const isOverride = memoizeText((file) => OVERRIDE_FILE.test(posix.basename(file)));

type Locate = (before: Entry | undefined, after: Entry | undefined) => Location;

/** The edits of one named value: an argument, a local, a default or an entry of a var file. */
function editsOfValue(name: string, whole: Differing, parts: Differing[], locate: Locate) {
  const toEdit = (part: Differing): SourceEdit => ({
    ...part,
    kind: 'value',
    name: [name, ...part.at.slice(whole.at.length).filter((step) => step !== null)],
    location: locate(part.before?.entry, part.after?.entry),
  });
  const outer = toEdit(whole);
  return parts.map((part): SourceEdit => {
    const edit = { ...toEdit(part), whole: outer };
    // A deleted line is placed at the start of the edited lines, which can be above its value.
    const isAbove = whole.after && edit.location.line < outer.location.line && !part.after;
    return isAbove ? { ...edit, location: outer.location } : edit;
  });
}

export function compareValues(
  name: string,
  [old, fresh]: [Entry | undefined, Entry | undefined],
  locate: Locate,
  at: Steps = [],
): SourceEdit[] {
  if (!old && !fresh) return [];
  const [before, after] = [old, fresh].map((entry) => entry && { entry, path: [] });
  return editsOfValue(name, { at, before, after }, compare(before, after, at), locate);
}

function compareBodies(old: Entry, fresh: Entry, locate: Locate): SourceEdit[] {
  const parts = compareMembers({ entry: old, path: [] }, { entry: fresh, path: [] }, []);
  return [...groupBy(parts, ({ at }) => at[0] ?? '')].flatMap(([name, found]) => {
    const [before, after] = [old, fresh].map((body) => {
      const [entry, ...others] = membersByName(body).get(name) ?? [];
      const isList = entry && (entry.code === undefined || others.length > 0);
      const all = isList ? { name, line: entry.line, items: [entry, ...others] } : entry;
      return all && { entry: all, path: [name] };
    });
    return editsOfValue(name, { at: [name], before, after }, found, locate);
  });
}

/** A registry module's `version`, or the `ref` of a source. */
function versionIn(call: Entry | undefined): string | undefined {
  const setting = (name: string) => call && membersNamed(call, name)[0]?.literal;
  return (
    setting('version') ?? /[?&](?:ref|rev|tag|version)=([^&]+)/.exec(setting('source') ?? '')?.[1]
  );
}

/** A call's edits, with those of `source` and `version` as one. A source can hold credentials. */
export function withUpgrade(name: string, old: Entry, fresh: Entry, edits: SourceEdit[]) {
  const releases = ['version', 'source'].flatMap((it) => edits.filter(({ at }) => at[0] === it));
  const [first] = releases;
  const versions: SourceEdit['versions'] = [versionIn(old), versionIn(fresh)];
  if (!first) return edits;
  const { location } = first;
  const release: SourceEdit =
    versions[0] === versions[1]
      ? { kind: 'value', name: ['source'], at: ['source'], location, isRelease: true }
      : { kind: 'version', name: [name], at: ['source'], location, isRelease: true, versions };
  return [release, ...edits.filter((edit) => !releases.includes(edit))];
}

function compareBlocks(address: string, old: Entry, fresh: Entry, locate: Locate): SourceEdit[] {
  const [kind, name = ''] = address.split('.');
  if (kind === 'local') return compareValues(name, [old, fresh], locate);
  const edits = compareBodies(old, fresh, locate);
  if (kind === 'module') return withUpgrade(address, old, fresh, edits);
  if (kind !== 'var' && kind !== 'output') return edits;
  // A default or an output's value goes by the name of its block.
  for (const edit of unique(edits.flatMap((it) => [it, it.whole ?? it]))) {
    const isValue = edit.at[0] === 'default' || edit.at[0] === 'value';
    edit.name = [name, ...edit.name.slice(isValue ? 1 : 0)];
  }
  return edits;
}

/** Providers by their address. The JSON syntax lists the configurations of one provider. */
export function providersIn(others: readonly Definition[]): [string, Definition][] {
  return others.flatMap(({ file, entry: top }) =>
    (top.name === 'provider' ? membersOf(top) : []).flatMap((named) =>
      (named.items ?? [named]).map((entry): [string, Definition] => {
        const alias = membersNamed(entry, 'alias')[0]?.literal;
        return [`provider.${named.name}${alias ? `.${alias}` : ''}`, { file, entry }];
      }),
    ),
  );
}

/** Where an edit is in the checkout. What is deleted is placed where it stood. */
export function locator(pull: PullRequest, oldFile: string, newFile = oldFile): Locate {
  return (before, after) => {
    if (after) return { file: newFile, line: after.line };
    const patch = pull.patchOf(oldFile);
    const revision = patch && pull.revisionOf(patch);
    const line = before?.line ?? 1;
    return { file: oldFile, line: revision?.after ? (revision.newLines[line] ?? 1) : line };
  };
}

function editsOfBlock(pull: PullRequest, address: string, old?: Definition, fresh?: Definition) {
  const file = old?.file ?? fresh?.file ?? '';
  const locate = locator(pull, file, fresh?.file);
  if (old && fresh) return compareBlocks(address, old.entry, fresh.entry, locate);
  if (isOverride(file) && !address.startsWith('local.')) {
    const empty: Entry = { name: '', line: 1, members: [] };
    return compareBlocks(address, old?.entry ?? empty, fresh?.entry ?? empty, locate);
  }
  const kind = fresh ? 'added' : 'removed';
  const [before, after] = [old, fresh].map((it) => it && { entry: it.entry, path: [] });
  const location = locate(old?.entry, fresh?.entry);
  return [{ kind, name: [address], at: [], location, before, after } satisfies SourceEdit];
}

/** Code files by the folder that they were in before the pull request. */
const formerFiles = memoize(({ files }: PullRequest) =>
  groupBy(
    files.filter(({ path, from = path, status }) => status !== 'added' && isCodeFile(from)),
    ({ path, from = path }) => folderOf(from),
  ),
);

/** A deleted link holds only a path, and a `.tofu` file that comes or goes shadows another. */
function hidesEdits(pull: PullRequest, patch: FilePatch): boolean {
  const revision = pull.revisionOf(patch);
  const isSwapped = patch.status !== 'changed' || patch.from !== undefined;
  if (!revision) return true;
  return (
    isSwapped &&
    (/^\S+\n?$/.test(revision.before) || /\.tofu\b/.test(patch.path + (patch.from ?? '')))
  );
}

/** The lines between the untouched blocks at a file's two ends, and what stood there before. */
function editedSpan(module: SourceModule, { path, from }: FilePatch, revision: Revision) {
  const span = { after: 0, until: Infinity, before: revision.before };
  const [first, last] = [revision.hunks[0], revision.hunks.at(-1)];
  // A comment that the pull request opens or closes can reach beyond its hunks.
  const opensComment = revision.hunks.some(({ lines }) =>
    lines.some((it) => /^[-+].*(?:\/\*|\*\/)/.test(it)),
  );
  if (!first || !last || from !== undefined || path.endsWith('.json') || opensComment) return span;
  const end = last.start + last.lines.length;
  for (const address of module.addresses()) {
    const { file, entry } = module.block(address)?.[0] ?? {};
    // A data source can stand inside a `check` block.
    if (file !== path || entry?.lastLine === undefined || address.startsWith('data.')) continue;
    if (entry.lastLine < first.start) span.after = Math.max(span.after, entry.lastLine);
    if (entry.line > end) span.until = Math.min(span.until, entry.line);
  }
  const lines = revision.before.split('\n');
  const kept = lines.slice(
    span.after,
    span.until + lines.length - revision.after.split('\n').length - 1,
  );
  return { ...span, before: '\n'.repeat(span.after) + kept.join('\n') };
}

function compareModule(pull: PullRequest, module: SourceModule): ModuleEdits {
  const present = module.files().map(({ path }) => pull.patchOf(path));
  const touched = present.filter((patch) => patch !== undefined);
  // A linked file is in another folder, and a renamed one may have come from another.
  const former = unique<FilePatch>([
    ...touched.filter(({ from }) => from === undefined),
    ...(formerFiles(pull).get(module.folder) ?? []),
  ]);
  const edits: ModuleEdits = {
    byBlock: new Map(),
    statements: [],
    isNew:
      present.length > 0 &&
      present.every((it) => it?.status === 'added') &&
      !formerFiles(pull).has(module.folder),
    isInDoubt: [...touched, ...former].some((patch) => hidesEdits(pull, patch)),
    requirements: [],
  };
  if (touched.length + former.length === 0) return edits;

  const spans = new Map(
    unique([...touched, ...former]).flatMap((patch) => {
      const revision = pull.revisionOf(patch);
      return revision ? [[patch.path, editedSpan(module, patch, revision)] as const] : [];
    }),
  );
  const old = gatherBlocks(
    former.flatMap(({ path, from = path }) => {
      const text = spans.get(path)?.before;
      return text === undefined ? [] : { name: from, path, text };
    }),
  );
  edits.requirements = old.requirements;
  const isTouched = ({ file, entry: { line } }: Definition) => {
    const span = spans.get(file);
    return span !== undefined && line > span.after && line < span.until;
  };
  const others = module.others().filter(isTouched);
  const providers = (all: Definition[]) => groupBy(providersIn(all), ([address]) => address);
  const [oldProviders, newProviders] = [providers(old.others), providers(others)];

  // A block may move between files, but an override stays what its file makes it.
  const role = ({ file }: Definition) => (isOverride(file) ? file : '');
  const add = (address: string, was: readonly Definition[], is: readonly Definition[]) => {
    const found = unique([...was, ...is].map(role)).flatMap((each) => {
      const [before, after] = [was, is].map((all) => all.find((it) => role(it) === each));
      return editsOfBlock(pull, address, before, after);
    });
    if (found.length > 0) edits.byBlock.set(address, found);
  };
  const edited = module.addresses().filter((address) => module.block(address)?.some(isTouched));
  for (const address of unique([...edited, ...old.blocks.keys()]))
    add(address, old.blocks.get(address) ?? [], module.block(address)?.filter(isTouched) ?? []);
  for (const address of unique([...newProviders.keys(), ...oldProviders.keys()])) {
    const [was = [], is = []] = [oldProviders, newProviders].map((all) =>
      all.get(address)?.map(([, it]) => it),
    );
    add(address, was, is);
  }

  const only = (own: Definition[], rest: Definition[]) => {
    const key = ({ entry }: Definition) => entry.name + meaningOf(entry);
    const known = new Set(rest.map(key));
    return own.filter((it) => !/^(?:provider|check)$/.test(it.entry.name) && !known.has(key(it)));
  };
  const [gone, come] = [only(old.others, others), only(others, old.others)];
  for (const it of gone) edits.statements.push(...editsOfBlock(pull, it.entry.name, it));
  for (const it of come) edits.statements.push(...editsOfBlock(pull, it.entry.name, undefined, it));
  // A `terraform` block can move a provider or the state, and nothing is known of other blocks.
  edits.isInDoubt ||= [...gone, ...come].some(
    ({ entry }) => !STATE_BLOCKS.has(entry.name) || entry.code !== undefined,
  );
  return edits;
}

const known = memoize<PullRequest, Map<string, ModuleEdits>>(() => new Map());

export function editsOfModule(pull: PullRequest, module: SourceModule): ModuleEdits {
  return cached(known(pull), module.folder, () => compareModule(pull, module));
}
