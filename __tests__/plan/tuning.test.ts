import { expect, jest, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import v8 from 'node:v8';
import { tuneForInput } from '../../src/plan/tuning.js';

test('flags are set once, past 1 MiB in all, and only where V8 knows them', () => {
  const setFlag = jest.spyOn(v8, 'setFlagsFromString').mockImplementation(() => undefined);
  tuneForInput(2 ** 20 - 1);
  expect(setFlag).not.toHaveBeenCalled();
  tuneForInput(1);
  tuneForInput(2 ** 20);

  const flags = setFlag.mock.calls.map(([flag]) => flag);
  expect(flags).toHaveLength(process.versions.node.startsWith('24.') ? 2 : 0);
  const { status, stderr } = spawnSync(process.execPath, [...flags, '-e', ''], {
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
