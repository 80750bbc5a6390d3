// A git repository of many roots, each of twelve files that differ from every other root's.
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MODULES = 50;

const resources = (name) =>
  Array.from(
    { length: 8 },
    (_, index) => `resource "aws_sqs_queue" "q${index}" {
  name                      = "${name}-\${var.environment}-${index}"
  message_retention_seconds = 86400
  policy                    = templatefile("\${path.module}/policy.json", { name = "${name}" })
  tags                      = merge(local.tags, { Index = ${index} })
}
`,
  ).join('\n');

/** Its last commit edits a module that one root in fifty calls. */
export function writeRepository(top, count) {
  const write = (folder, name, text) => {
    mkdirSync(join(top, folder), { recursive: true });
    writeFileSync(join(top, folder, name), text);
  };
  for (let index = 0; index < MODULES; index++) {
    write(`modules/m${index}`, 'main.tf', resources(`m${index}`));
  }
  for (let index = 0; index < count; index++) {
    const folder = `teams/t${index % 100}/r${index}`;
    const backend = `terraform {\n  backend "s3" {\n    bucket = "state"\n    key = "${folder}"\n  }\n}\n`;
    const call = `module "m" {\n  source = "../../../modules/m${index % MODULES}"\n}\n`;
    write(folder, 'main.tf', backend + call);
    for (let file = 1; file < 12; file++)
      write(folder, `${file}.tf`, resources(`r${index}-${file}`));
  }
  const identity = [
    '-c',
    'user.name=bench',
    '-c',
    'user.email=bench@example.com',
    '-c',
    'gc.auto=0',
  ];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: top });
  git('init', '--quiet');
  git('add', '--all');
  git('commit', '--quiet', '--message=roots');
  appendFileSync(join(top, 'modules/m0/main.tf'), '# edited\n');
  git('commit', '--quiet', '--all', '--message=edit');
  return count / MODULES;
}
