// Plays the stories that the arguments name, or all, and fails if one does.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { openRepository } from './repository.js';

const FOLDER = join(import.meta.dirname, '..');
const all = readdirSync(FOLDER).flatMap((file) => /^(.+)\.js$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;

const unknown = names.find((name) => !all.includes(name));
if (unknown) {
  console.error(`There is no story "${unknown}", only ${all.join(', ')}.`);
  process.exit(2);
}

for (const name of names) {
  const started = Date.now();
  const repository = await openRepository(join(process.env.WORK, name));
  try {
    const { default: story } = await import(join(FOLDER, `${name}.js`));
    await story(repository);
    console.log(`ok      ${name} (${Math.round((Date.now() - started) / 1000)} s)`);
  } catch (error) {
    process.exitCode = 1;
    const frames = error.stack.split('\n').filter((line) => line.includes(`/${name}.js:`));
    console.log([`FAILED  ${name}`, error.message, ...frames, repository.lastLog()].join('\n'));
  } finally {
    await repository.close();
  }
}
