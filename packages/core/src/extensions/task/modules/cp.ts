import { basename, join, posix } from 'node:path';
import { ApiError, ConfigError, PerkindError, type Cluster } from '../../../entry/client.ts';
import { copyFrom, copyTo, exec, type PodTarget } from '../../../ops.ts';
import { fs } from '../../../util/builtins.ts';
import { isObject, isList, stringifyJson } from '../../../util/json.ts';
import { saysProgramIsMissing } from '../../../util/missing-program.ts';
import { defineModule, type Context } from './context.ts';
import { POD_OPTIONS, readPod } from './exec.ts';

const NAMES = [...POD_OPTIONS, 'remote_path', 'local_path', 'content', 'state', 'no_preserve'];

// Input that is cut off looks like its end, so the file takes its place only at its full size.
const WRITE = `[ ! -d "$1" ] || { echo "$1 is a folder; name the file itself" >&2; exit 1; }
part=$1.$$.part
trap 'rm -f -- "$part"' EXIT
mkdir -p -- "$2" && { [ ! -f "$1" ] || cp -p -- "$1" "$part"; } && cat >"$part" &&
  [ "$(wc -c <"$part")" -eq "$3" ] && mv -f -- "$part" "$1"`;

/** With no local file, as the content may have been decrypted. */
async function writeContent(cluster: Cluster, pod: PodTarget, path: string, stdin: string): Promise<void> {
  const command = ['sh', '-c', WRITE, 'sh', path, posix.dirname(path), String(Buffer.byteLength(stdin))];
  const { exitCode, stderr } = await exec(cluster, pod, command, { stdin });
  if (exitCode) throw new PerkindError(`Pod ${pod.name}: the copy failed: ${stderr.trim() || `exit code ${exitCode}`}`);
}

/** Without a shell the answer is no, and the copy then names what the container lacks. */
const succeeds = (cluster: Cluster, pod: PodTarget, test: string, path: string) =>
  exec(cluster, pod, ['sh', '-c', `test ${test} "$1"`, 'sh', path]).then(
    ({ exitCode, stderr }) => (saysProgramIsMissing(stderr, 'sh') ? undefined : exitCode === 0),
    (error: unknown) => {
      if (error instanceof ApiError && saysProgramIsMissing(error.message, 'sh')) return undefined;
      throw error;
    },
  );

async function toPod({ cluster, options, check }: Context, pod: PodTarget, remote: string): Promise<string[]> {
  const isFolder = remote.endsWith('/') || (await succeeds(cluster, pod, '-d', remote));
  const content = options.raw('content');
  if (content !== undefined) {
    const text = isObject(content) || isList(content) ? stringifyJson(content) : (options.text('content') ?? '');
    if (!check) await writeContent(cluster, pod, remote, text);
    return [];
  }
  const local = options.path('local_path');
  if (!local) throw new ConfigError('local_path or content is required');
  if (!fs.existsSync(local)) throw new ConfigError(`local_path ${local} does not exist`);
  if (check) return [];
  // As with `cp -r`, the copy goes into a folder that is there.
  const to = isFolder ? posix.join(remote, basename(local)) : remote;
  return (await copyTo(cluster, pod, local, to, { preserve: !options.flag('no_preserve') })).warnings;
}

async function fromPod({ cluster, options, check }: Context, pod: PodTarget, remote: string): Promise<string[]> {
  const local = options.path('local_path') || options.required('local_path');
  if ((await succeeds(cluster, pod, '-e', remote)) === false)
    throw new ConfigError(`remote_path ${remote} does not exist in the pod ${pod.name}`);
  if (check) return [];
  const isFolder = local.endsWith('/') || fs.statSync(local, { throwIfNoEntry: false })?.isDirectory();
  const name = posix.basename(remote).replace(/^\.\.$/, '');
  return (await copyFrom(cluster, pod, remote, isFolder ? join(local, name) : local)).warnings;
}

export const run = defineModule('k8s_cp', NAMES, async (context) => {
  const { options, warn } = context;
  options.exclusive('local_path', 'content');
  const pod = readPod(options);
  const remote = options.required('remote_path');
  const isUpload = options.choice('state', ['to_pod', 'from_pod']) !== 'from_pod';
  (await (isUpload ? toPod : fromPod)(context, pod, remote)).forEach(warn);
  return { changed: true, result: `${remote} copied ${isUpload ? 'to' : 'from'} the pod ${pod.name}` };
});
