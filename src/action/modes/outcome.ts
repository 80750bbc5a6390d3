import type { Outcome } from '../step.js';

export function run(): Promise<Outcome> {
  return Promise.resolve({ verdict: 'blocked', message: 'This build cannot read an apply log.' });
}
