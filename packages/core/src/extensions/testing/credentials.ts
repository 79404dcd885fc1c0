import { generateKeyPair, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Writes the API server's secrets into a folder. Gives its flags for them, and the administrator's token. */
export async function writeCredentials(folder: string): Promise<{ token: string; flags: string[] }> {
  const token = randomUUID();
  const tokens = join(folder, 'tokens.csv');
  const signingKey = join(folder, 'service-account.key');
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
  await writeFile(signingKey, privateKey.export({ type: 'pkcs1', format: 'pem' }));
  await writeFile(tokens, `${token},admin,admin,system:masters\n`);
  const flags = [
    `--cert-dir=${folder}`,
    `--token-auth-file=${tokens}`,
    `--service-account-key-file=${signingKey}`,
    `--service-account-signing-key-file=${signingKey}`,
    '--service-account-issuer=https://kubernetes.default.svc',
  ];
  return { token, flags };
}

/** Writes a kubeconfig of one context, `test`, which trusts the certificate that the API server makes for itself. */
export function writeKubeconfig(path: string, folder: string, port: number, token: string): Promise<void> {
  const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority': join(folder, 'apiserver.crt') };
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'test',
    clusters: [{ name: 'test', cluster }],
    users: [{ name: 'test', user: { token } }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
  };
  return writeFile(path, JSON.stringify(config), { mode: 0o600 });
}
