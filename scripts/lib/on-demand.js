/** One module of webpack's output: its path, and its function in brackets. */
const MODULE = /^(\/\*\*\*\/ "(.+)":\n\/\*\*\*\/ )\(([^]*?\n\/\*\*\*\/ \})\)/gm;
/** An import that runs with its module: one that is not indented, as it would be in a function. */
const STATIC_IMPORT = /^\S.*= __nccwpck_require__\("(.+?)"\)/gm;

const importsOf = (code) => [...code.matchAll(STATIC_IMPORT)].map(([, path]) => path);

/**
 * V8 compiles a function in brackets at once, and any other when it is first called. webpack puts
 * every module in brackets. This leaves them only on what the entry and `usual` modules import.
 * The others become plain functions too, as V8 parses a nested arrow function in full either way.
 */
export function compiledOnDemand(code, usual) {
  const bodies = new Map([...code.matchAll(MODULE)].map(([, , path, body]) => [path, body]));
  const missing = usual.find((path) => !bodies.has(path));
  if (missing) throw new Error(`The bundle has no module ${missing}. Update scripts/bundle.js.`);

  const needed = new Set([...usual, ...importsOf(code.replace(MODULE, ''))]);
  for (const path of needed) for (const next of importsOf(bodies.get(path) ?? '')) needed.add(next);
  return code.replace(MODULE, (whole, heading, path, body) =>
    needed.has(path) ? whole : heading + body.replace(/^(\([\w, ]*\)) => \{/, 'function $1 {'),
  );
}
