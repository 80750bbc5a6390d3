/** Loads a policy file and the bases that it extends as one policy. The caller reads the files. */
import { posix } from 'node:path';
import { InputError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import { loadCompiler } from './cel/index.js';
import { readLayer, type Layer } from './file.js';
import { policyOfLayers } from './parse.js';
import { nameOfPlace, placeOfBase, type Place } from './places.js';
import type { Policy } from './policy.js';

const MAX_BASES = 5;

/** A base's text. Undefined if the file is missing. `unreadable` gives the cause and the fix. */
export type BaseText = string | undefined | { unreadable: string };

export async function loadPolicyChain(
  path: string,
  text: string,
  read: (base: Place) => BaseText | Promise<BaseText>,
  { hidesRemoteMistakes = false } = {},
): Promise<Policy> {
  let place: Place = { path };
  let layer = readLayer(text, path);
  const layers: Layer[] = [layer];
  const names = [posix.normalize(path)];

  while (layer.file.extends !== undefined) {
    const { refuse } = layer;
    const mistake = (message: string) => refuse([{ path: ['extends'], explain: () => message }]);
    place = placeOfBase(layer.file.extends, place);
    const name = nameOfPlace(place);
    const chain = [...names, name].map(quote).join(' extends ');
    if (names.includes(name))
      throw mistake(`The bases form a cycle: ${chain}. Remove one \`extends\`.`);
    if (names.length > MAX_BASES) {
      throw mistake(`The chain is too deep: ${chain}. A policy may have ${MAX_BASES} bases.`);
    }
    const base = await read(place);
    if (typeof base !== 'string') {
      const why =
        base?.unreadable ??
        'There is no such file. A path starts at the folder of the file that names it.';
      throw mistake(`The base ${quote(name)} cannot be read. ${why}`);
    }
    try {
      layer = readLayer(base, name);
    } catch (error) {
      if (!(error instanceof InputError && hidesRemoteMistakes && place.remote)) throw error;
      throw mistake(
        `The base ${quote(name)} is not a valid policy. \`plangate policy check\` on a copy says why.`,
      );
    }
    layers.unshift(layer);
    names.push(name);
  }

  const hasExpression = layers.some(({ file }) =>
    file.checks.some(({ when }) => when !== undefined),
  );
  return policyOfLayers(layers, hasExpression ? await loadCompiler() : undefined);
}
