const RETURN = '/******/ \t\t// Return the exports of the module\n';
const COPY = `/******/ \t\t// Our own modules have no cycles and no mutable exports, so they need no getters
/******/ \t\tif (/^\\.\\/src\\/.*\\.ts$/.test(moduleId)) module.exports = { ...module.exports };
`;

/** webpack exports through getters, so each call from one module to another makes a second call. */
export function withPlainExports(code) {
  const parts = code.split(RETURN);
  if (parts.length !== 2) {
    throw new Error('This webpack loads modules differently. Update scripts/lib/plain-exports.js.');
  }
  return parts.join(COPY + RETURN);
}
