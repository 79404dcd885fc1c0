// The one preference of kubectl's that binds us too: which credential plugins may run.
import { delimiter, dirname, isAbsolute, join, normalize } from 'node:path';
import { decode, parseDocuments } from '../manifest/documents.ts';
import { fs } from '../util/builtins.ts';
import { ConfigError } from '../util/errors.ts';
import { asList, asObject, dig, type JsonObject } from '../util/json.ts';
import { errorMessage } from '../util/text.ts';
import { readConfigFile } from './config-files.ts';
import { listDefaultFiles } from './settings.ts';
import { findProgram as findWindowsProgram } from './windows-command.ts';

const POLICIES: unknown[] = ['AllowAll', 'DenyAll', 'Allowlist'];
const KNOWN_VERSION = /^kubectl\.config\.k8s\.io\/v1(alpha|beta)1$/;

function canAccess(path: string, mode: number): boolean {
  try {
    fs.accessSync(path, mode);
    return fs.statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A file that is asked for by name must be there. */
function findKuberc(env: NodeJS.ProcessEnv): string | undefined {
  if (env.KUBERC === 'off' || env.KUBECTL_KUBERC?.toLowerCase() === 'false') return undefined;
  if (env.KUBERC) return env.KUBERC;
  const [kubeconfig = ''] = listDefaultFiles({ ...env, KUBECONFIG: undefined });
  const file = join(dirname(kubeconfig), 'kuberc');
  return canAccess(file, fs.constants.R_OK) ? file : undefined;
}

/** kubectl goes on without a default file that it cannot parse. We do only if it cannot hold a policy. */
function readPreference(file: string): JsonObject {
  const text = decode(readConfigFile(file, 'kuberc'), file);
  if (!text.includes('credentialPlugin')) return {};
  let documents: JsonObject[];
  try {
    documents = parseDocuments(text, file).map(({ value }) => asObject(value));
  } catch (error) {
    throw new ConfigError(`Cannot read the kuberc ${errorMessage(error)}`);
  }
  const found = documents.find(
    ({ apiVersion, kind }) => kind === 'Preference' && KNOWN_VERSION.test(String(apiVersion)),
  );
  if (found || !documents.length) return found ?? {};
  throw new ConfigError(`Cannot read the kuberc ${file}: it has no Preference of kubectl.config.k8s.io/v1beta1`);
}

/** The commands that may run; undefined if any may. A policy that contradicts itself is an error, as with kubectl. */
function readAllowed(file: string): string[] | undefined {
  const preference = readPreference(file);
  const policy = preference.credentialPluginPolicy || 'AllowAll';
  const entries = preference.credentialPluginAllowlist ?? undefined;
  const invalid = (fault: string) => new ConfigError(`The kuberc ${file} is invalid: ${fault}`);
  if (!POLICIES.includes(policy)) throw invalid(`credentialPluginPolicy must be one of ${POLICIES.join(', ')}`);
  if (policy !== 'Allowlist') {
    if (entries !== undefined) throw invalid('credentialPluginAllowlist needs credentialPluginPolicy: Allowlist');
    return policy === 'DenyAll' ? [] : undefined;
  }
  if (!asList(entries).length)
    throw invalid('credentialPluginAllowlist must list a plugin; to allow none, use DenyAll');
  return asList(entries).map((entry, index) => {
    // kubectl 1.35 calls it "name", and later ones "command".
    const command = dig(entry, 'command') || dig(entry, 'name');
    if (typeof command === 'string' && command === normalize(command)) return command;
    throw invalid(
      `credentialPluginAllowlist[${index}] must have a program's name or plain path as its command or name`,
    );
  });
}

/** Links are not followed, and the current folder is never searched. */
function findProgram(command: string, env: NodeJS.ProcessEnv): string | undefined {
  const isProgram = (path: string) => canAccess(path, fs.constants.X_OK);
  if (process.platform === 'win32') return findWindowsProgram(command, env, isProgram);
  if (command.includes('/')) return isProgram(command) ? command : undefined;
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, command)).find(isProgram);
}

/**
 * Throws unless the user's kuberc lets this plugin run, and gives what to run. Under an allowlist that is the very file
 * that was checked, as a kubeconfig can give its plugin another PATH. It is undefined if there is no such file.
 */
export function permitPlugin(command: string, env = process.env): string | undefined {
  const file = findKuberc(env);
  const allowed = file && readAllowed(file);
  if (!allowed) return command;
  const path = findProgram(command, env);
  if (allowed.some((entry) => entry === command || (path && findProgram(entry, env) === path))) return path;
  const cause = allowed.length
    ? `${path ?? 'it'} is not in the credentialPluginAllowlist of ${file}; add it there if you trust it`
    : `${file} has credentialPluginPolicy: DenyAll`;
  throw new ConfigError(`The credential plugin ${command} is not allowed: ${cause}`);
}
