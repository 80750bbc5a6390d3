/* Updates that leave less storage, or nothing running. */
import { RUNNING_COUNT } from '../../../knowledge/common/running.js';
import { DISK_TYPES, STORE_SIZE } from '../../../knowledge/common/stored-data.js';
import type { Path } from '../../../model/path.js';
import type { ResourceChange } from '../../../plan/plan.js';
import { numberOf } from '../../../values/access.js';
import { holdsSomething, updatesNamed } from './edits.js';

const sizeUpdates = updatesNamed(STORE_SIZE, /^size$/);

export function shrunkStores(change: ResourceChange): Path[] {
  return sizeUpdates(change).flatMap(({ path, name, before, after }) => {
    const size = numberOf(after) ?? 0;
    if (size <= 0 || size >= (numberOf(before) ?? 0)) return [];
    const isStore = STORE_SIZE.test(name) || (name === 'size' && DISK_TYPES.test(change.type));
    // The disks of a cluster's nodes are built anew, at any size.
    const isOwn = !/node|cluster|pool|domain|template/.test(`${change.type} ${path.join()}`);
    return isStore && isOwn && holdsSomething(change) ? [path] : [];
  });
}

const countUpdates = updatesNamed(RUNNING_COUNT);

export function zeroedCounts(change: ResourceChange): Path[] {
  return countUpdates(change)
    .filter(({ before, after }) => numberOf(after) === 0 && (numberOf(before) ?? 0) > 0)
    .map(({ path }) => path);
}
