/*
 * Preloaded into the bundle on Linux, this shows it the paths and the file system of the system
 * that OTHER_SYSTEM names. The workspace's parent is `D:\`, and holds the other drives.
 */
const childProcess = require('node:child_process');
const fs = require('node:fs');
const Module = require('node:module');
const os = require('node:os');
const { posix, win32 } = require('node:path');

const { env } = process;
const isWindows = env.OTHER_SYSTEM === 'win32';
const top = posix.dirname(process.cwd());
const DRIVES = [
  ['C:\\', `${top}/temp/`],
  ['\\\\files\\share\\', `${top}/share/`],
  ['D:\\', `${top}/`],
];

/** Neither system tells upper from lower case, and macOS takes both ways to write an accent. */
const fold = (name) => (isWindows ? name : name.normalize()).toLowerCase();

function asStored(path) {
  return path.split('/').reduce((folder, name) => {
    const isFolder = fs.existsSync(`${folder}/.`);
    const names = isFolder ? fs.readdirSync(`${folder}/`) : [];
    return `${folder}/${names.find((stored) => fold(stored) === fold(name)) ?? name}`;
  });
}

function toLinux(path) {
  if (typeof path !== 'string') return path;
  if (!isWindows) return asStored(posix.resolve(path));
  const full = win32.resolve(path);
  const { root } = win32.parse(full);
  const [, folder] = DRIVES.find(([drive]) => fold(drive) === fold(root)) ?? [];
  const rest = full.slice(root.length).replaceAll('\\', '/');
  if (folder && !/[<>:"|?*]/.test(rest)) return asStored(folder + rest).replace(/\/$/, '');
  throw Object.assign(new Error(`ENOENT: ${full}`), { code: 'ENOENT' });
}

function fromLinux(path) {
  const [drive, folder] = DRIVES.find(([, start]) => `${path}/`.startsWith(start)) ?? [];
  return isWindows && drive ? win32.join(drive, path.slice(folder.length)) : path;
}

function mapped(call, mapResult = (result) => result) {
  return (path, ...rest) => mapResult(call(toLinux(path), ...rest));
}

const files = Object.fromEntries(
  Object.entries(fs).map(([name, it]) => [name, name.endsWith('Sync') && it ? mapped(it) : it]),
);
files.existsSync = (path) => {
  try {
    return fs.existsSync(toLinux(path));
  } catch {
    return false;
  }
};
files.mkdtempSync = mapped(fs.mkdtempSync, fromLinux);
files.realpathSync = mapped(fs.realpathSync, fromLinux);
files.realpathSync.native = files.realpathSync;

const load = Module._load;
Module._load = function (request, ...rest) {
  const name = request.replace(/^node:/, '');
  if (name === 'fs') return files;
  return name === 'path' && isWindows ? win32 : load.call(this, request, ...rest);
};

/** Git for Windows prints `D:/workspace`. A program in the current folder is found first. */
function mappedGit(run) {
  return (program, args, options, done) => {
    const cwd = options.cwd === posix.dirname(process.execPath) ? '/' : toLinux(options.cwd);
    const planted = `${cwd}/${program}.exe`;
    if (fs.existsSync(planted)) throw new Error(`Windows would run ${planted}.`);
    const translate = (output) =>
      args.includes('--show-toplevel')
        ? Buffer.from(fromLinux(output.toString().trim()).replaceAll('\\', '/'))
        : output;
    return run(
      program,
      args.map((arg, index) => (args[index - 1] === '-C' ? toLinux(arg) : arg)),
      { ...options, cwd },
      (error, output) => done(error, translate(output)),
    );
  };
}

if (isWindows) {
  childProcess.execFile = mappedGit(childProcess.execFile);
  childProcess.execFileSync = mappedGit(childProcess.execFileSync);
  Object.defineProperty(os, 'EOL', { value: '\r\n' });
  Module.syncBuiltinESMExports();

  const { GITHUB_OUTPUT: output } = env;
  const cwd = fromLinux(process.cwd());
  process.cwd = () => cwd;
  for (const name of Object.keys(env)) env[name] = fromLinux(env[name]);
  // The test reads the files that the outputs name.
  process.on('exit', () => {
    if (!output) return;
    fs.writeFileSync(output, fs.readFileSync(output, 'utf8').replace(/^C:\\.+/gm, toLinux));
  });
}
Object.defineProperty(process, 'platform', { value: env.OTHER_SYSTEM });
