/**
 * V8 is tuned for servers. A review ends before most compiled code repays its compilation, and a
 * young generation that keeps doubling adds up to 100 MB without saving time. An action cannot pass
 * flags to Node, so they are set at run time, which works because V8 reads these on each use. Not
 * every flag is safe to set late: some of the collector's crash the process.
 */
const AT_START = [
  '--no-sparkplug',
  '--invocation-count-for-feedback-allocation=50',
  '--invocation-count-for-maglev=1500',
  '--invocation-count-for-turbofan=50000',
  // A small review runs hundreds of patterns, most of them a few times.
  '--regexp-tier-up-ticks=50',
  '--no-regexp-peephole-optimization',
  '--semi-space-growth-factor=1',
  '--no-parallel-scavenge',
  // Marking in steps keeps pauses short, which nobody needs here, and costs CPU and memory.
  '--no-incremental-marking',
];
const STAGES = [
  {
    pastBytes: 2 ** 20,
    flags: [
      // Back to the defaults, because a longer run gains from the optimising compiler.
      '--invocation-count-for-feedback-allocation=8',
      '--invocation-count-for-maglev=400',
    ],
  },
  // By default the heap may grow fourfold before it is next collected. The larger the input, the
  // more memory matters, and the less a few more collections do.
  { pastBytes: 2 ** 24, flags: ['--heap-growing-percent=200'] },
  { pastBytes: 2 ** 28, flags: ['--heap-growing-percent=150'] },
];
/** The reader's few loops repay inlining and the best compiler. The rules' many functions do not. */
const AFTER_READING = ['--no-turbofan', '--no-maglev-inlining'];
/** The V8 of Node 24, where the flags were measured. Another may print errors for unknown flags. */
const MEASURED_V8 = '13.6.';

let bytesSoFar = 0;

function setFlags(flags: readonly string[]): void {
  if (!process.versions.v8.startsWith(MEASURED_V8)) return;
  for (const flag of flags) process.getBuiltinModule('node:v8').setFlagsFromString(flag);
}

export function tuneForStart(): void {
  setFlags(AT_START);
}

/** Counts the input of the whole process, and sets the flags of each stage that it reaches. */
export function tuneForInput(bytes: number): void {
  const before = bytesSoFar;
  bytesSoFar += bytes;
  for (const { pastBytes, flags } of STAGES) {
    if (before <= pastBytes && bytesSoFar > pastBytes) setFlags(flags);
  }
}

export function tuneForReview(): void {
  setFlags(AFTER_READING);
}
