import * as z from 'zod';
import { groupBy } from '../model/collections.js';
import { InputError } from '../model/errors.js';
import { quote } from '../model/prose.js';
import type { GitHub } from './client.js';
import { checked, itemsOf, MalformedReply, time, word } from './replies.js';
import { MAX_REPLY_BYTES } from './transport.js';

const ARTIFACT = z.lazy(() =>
  z.object({
    id: z.int(),
    name: word,
    size_in_bytes: z.int(),
    expired: z.boolean(),
    created_at: time.nullish(),
  }),
);
export type Artifact = z.infer<typeof ARTIFACT>;

const DOWNLOAD = z.lazy(() => z.instanceof(Buffer).refine(({ length }) => length > 0));
const needs = 'actions: read';
const MAX_UNPACKED_BYTES = 512 * 2 ** 20;
const MAX_FILES = 10_000;
const ADVICE = `Upload the review that ${quote('mode: summarize')} writes.`;

/**
 * A re-run leaves the earlier attempt's artifacts in the list, and ids are not in time order.
 * Gives the newest of each name, or several where GitHub's times do not tell which that is.
 */
export async function listArtifacts(
  github: GitHub,
  runId: number,
): Promise<Map<string, Artifact[]>> {
  const all = await github.call({ to: 'list the artifacts', needs }, async (octokit) => {
    let total = 0;
    const pages = octokit.paginate(
      octokit.rest.actions.listWorkflowRunArtifacts,
      { ...github.repo, run_id: runId, per_page: 100 },
      ({ data }) => {
        total = data.total_count;
        return data;
      },
    );
    const artifacts = await itemsOf(pages, ARTIFACT);
    if (artifacts.length < total) throw new MalformedReply();
    return artifacts;
  });
  const isOlder = (a: Artifact, b: Artifact) =>
    Date.parse(a.created_at ?? '') < Date.parse(b.created_at ?? '');
  return new Map(
    [...groupBy(all, ({ name }) => name)].map(([name, group]) => [
      name,
      group.filter((each) => !group.some((other) => isOlder(each, other))),
    ]),
  );
}

/** The artifact's files, by relative paths that cannot lead out of a folder. */
export async function downloadArtifact(
  github: GitHub,
  { id, name, size_in_bytes: size, expired }: Artifact,
): Promise<Map<string, Uint8Array>> {
  if (expired) throw new InputError(`The artifact ${quote(name)} has expired. Re-run all jobs.`);
  if (size > MAX_REPLY_BYTES) throw tooLarge(name);
  const bytes = await github.call({ to: `download ${quote(name)}`, needs }, ({ rest }) =>
    rest.actions
      .downloadArtifact({
        ...github.repo,
        artifact_id: id,
        archive_format: 'zip',
        request: { parseSuccessResponseBody: false },
      })
      .then(({ data }) => checked(data, DOWNLOAD)),
  );
  // A single file can be uploaded without an archive, under its own name.
  const isArchive = !name.endsWith('.json') || bytes.toString('latin1', 0, 2) === 'PK';
  return isArchive ? unpack(name, bytes) : new Map([['artifact.json', bytes]]);
}

async function unpack(artifact: string, zip: Uint8Array): Promise<Map<string, Uint8Array>> {
  const { unzipSync } = await import('fflate');
  const seen = new Set<string>();
  let bytes = 0;
  try {
    // Counting declared sizes is enough: an entry is inflated into a buffer of that size.
    const files = unzipSync(zip, {
      filter({ name, size, originalSize }) {
        if (seen.has(name) || /^\/|[\\:\0]|(^|\/)\.\.?(\/|$)/.test(name)) {
          throw new InputError(
            `The artifact ${quote(artifact)} holds the unsafe or repeated path ${quote(name)}. ${ADVICE}`,
          );
        }
        seen.add(name);
        bytes += Math.max(size, originalSize);
        if (bytes > MAX_UNPACKED_BYTES || seen.size > MAX_FILES) throw tooLarge(artifact);
        return !name.endsWith('/');
      },
    });
    return new Map(Object.entries(files));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`The artifact ${quote(artifact)} is not a readable zip file. ${ADVICE}`);
  }
}

function tooLarge(artifact: string): InputError {
  return new InputError(
    `The artifact ${quote(artifact)} is too large: the limits are 256 MiB packed, 512 MiB unpacked and 10,000 files. ${ADVICE}`,
  );
}
