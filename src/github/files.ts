import * as z from 'zod';
import { InputError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import type { GitHub } from './client.js';
import { ifMissing } from './failure.js';
import { checked, dataOf, MalformedReply, word } from './replies.js';

const CONTENT = z.lazy(() =>
  z.object({
    encoding: z.string().default('base64'),
    content: z.string().refine((text) => !/[^A-Za-z\d+/=\s]/.test(text)),
    size: z.int().optional(),
  }),
);
const NO_FILE = z.lazy(() =>
  z.array(z.unknown()).or(z.object({ type: word.refine((type) => type !== 'file') })),
);
const RAW = /^(text\/plain|application\/(vnd\.github(\.v3)?\.raw|octet-stream))/;

/**
 * A file's text, or undefined if there is none. With no `ref` it comes from the default branch,
 * which is safer than naming that branch: a tag could have the same name.
 */
export async function readRepositoryFile(
  github: GitHub,
  path: string,
  ref?: string,
  name = path,
): Promise<string | undefined> {
  const text = await github
    .call({ to: `read ${quote(name)}`, needs: 'contents: read' }, async (octokit) => {
      const reply = await octokit.request('GET /repos/{owner}/{repo}/contents/{+path}', {
        ...github.repo,
        path: path.split('/').map(encodeURIComponent).join('/'),
        ref,
      });
      return textOf(reply.data, reply.headers['content-type']);
    })
    .catch(ifMissing);
  if (text !== null) return text;
  throw new InputError(`Could not read ${quote(name)}: it is not a file of at most 1 MB.`);
}

/** Null for a folder, a link or a large file. */
function textOf(data: unknown, type = ''): string | null {
  // A server or a cache in front of it may answer with the file itself.
  if (RAW.test(type) && typeof data === 'string') return data;
  if (RAW.test(type) && data instanceof ArrayBuffer) return Buffer.from(data).toString();
  if (NO_FILE.safeParse(data).success) return null;

  const { encoding, content, size } = checked(data, CONTENT);
  if (encoding !== 'base64') return null;
  const bytes = Buffer.from(content, 'base64');
  // A truncated file is refused, as the first half of a policy can be a valid, milder policy.
  if (size !== undefined && size > bytes.length) throw new MalformedReply();
  return bytes.toString();
}

const WORKFLOWS = `
query ($owner: String!, $repo: String!) {
  repository(owner: $owner, name: $repo) {
    object(expression: "HEAD:.github/workflows") {
      ... on Tree { entries { name object { ... on Blob { text } } } }
    }
  }
}`;
const ENTRY = z.object({ name: word, object: z.object({ text: z.string().nullish() }) });
const FOLDER = z.object({
  repository: z.object({ object: z.object({ entries: z.array(ENTRY) }).nullable() }),
});

/** The workflows of the default branch, in one call. */
export async function readWorkflowFiles(github: GitHub) {
  const purpose = { to: 'read the workflows', needs: 'contents: read' };
  const { repository } = await github.graphql(purpose, WORKFLOWS, FOLDER);
  return (repository.object?.entries ?? []).flatMap(({ name, object: { text } }) =>
    text && /\.ya?ml$/.test(name) ? { name, text } : [],
  );
}

export function getRepository(github: GitHub) {
  return github.call({ to: 'read the repository' }, ({ rest }) =>
    dataOf(rest.repos.get(github.repo), z.object({ private: z.boolean() })),
  );
}

/** GitHub answers 404 for a missing file, and for any file of a repository that it hides. */
export async function requireAccess(github: GitHub): Promise<void> {
  if (github.seesRepository() || (await getRepository(github).catch(ifMissing))) return;
  throw new InputError(
    `The token cannot see this repository, so the policy cannot be read. Give ${quote('github-token')} access to it, with ${quote('contents: read')}.`,
  );
}
