/*
 * V8 is tuned for servers. A review is over before most optimised code repays its compilation, and
 * a young generation that keeps doubling adds up to 100 MB without saving time. An action cannot
 * pass flags to Node, so two are set while it runs. Each is a number that V8 reads when it decides.
 */
const FLAGS = ['--invocation-count-for-turbofan=50000', '--semi-space-growth-factor=1'];
/** That of Node 24, where they were measured. Another may not know them, and would say so. */
const MEASURED_V8 = '13.6.';
/** A smaller run would not repay the loading of `node:v8`. */
const LARGE_INPUT_BYTES = 2 ** 20;

let bytesSoFar = 0;

/** Counts the input of the whole process, and sets the flags once there is enough. */
export function tuneForInput(bytes: number): void {
  if (bytesSoFar >= LARGE_INPUT_BYTES) return;
  bytesSoFar += bytes;
  if (bytesSoFar < LARGE_INPUT_BYTES || !process.versions.v8.startsWith(MEASURED_V8)) return;
  for (const flag of FLAGS) process.getBuiltinModule('node:v8').setFlagsFromString(flag);
}
