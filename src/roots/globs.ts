import picomatch from 'picomatch';
import { joined } from './tree.js';

/** Whether a path is one that a glob names, or lies in a folder that it names. */
export function globTest(globs: readonly string[]): (path: string) => boolean {
  const tidy = globs.map((glob) => joined('.', glob));
  const widened = tidy.flatMap((glob) => (glob === '.' ? ['.', '**'] : [glob, `${glob}/**`]));
  return picomatch(widened, { dot: true, nonegate: true, windows: false });
}
