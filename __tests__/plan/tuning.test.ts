import { expect, jest, test } from '@jest/globals';
import { spawnSync } from 'node:child_process';
import v8 from 'node:v8';
import { tuneForInput, tuneForReview, tuneForStart } from '../../src/plan/tuning.js';

test('each stage sets its flags once, and only where V8 knows them', () => {
  const setFlag = jest.spyOn(v8, 'setFlagsFromString').mockImplementation(() => undefined);
  tuneForStart();
  const counts = [1, 2 ** 20 - 1, 1, 2 ** 24, 2 ** 28].map((bytes) => {
    tuneForInput(bytes);
    return setFlag.mock.calls.length;
  });
  expect(counts).toEqual(
    process.versions.node.startsWith('24.') ? [9, 9, 11, 12, 13] : [0, 0, 0, 0, 0],
  );

  tuneForReview();
  const flags = setFlag.mock.calls.map(([flag]) => flag);
  const { status, stderr } = spawnSync(process.execPath, [...flags, '-e', ''], {
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
