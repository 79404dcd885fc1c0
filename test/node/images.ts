// Container images, made without a registry or a builder, and given straight to the node's runtime.
import { execFileSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const { PERKIND_NODE_FOLDER: nodeFolder = '', PERKIND_RUNTIME: runtime = '' } = process.env;

export const ctr = (...args: string[]) =>
  execFileSync(join(runtime, 'usr/bin/ctr'), ['--namespace=k8s.io', ...args], { stdio: 'pipe' });

/** `fill` writes the image's files under a root, and gives its configuration. */
export function addImage(tag: string, fill: (root: string) => object): void {
  const folder = mkdtempSync(join(nodeFolder, 'image-'));
  const [root, tar] = [join(folder, 'root'), (...args: string[]) => execFileSync('tar', args, { cwd: folder })];
  mkdirSync(join(root, 'etc'), { recursive: true });
  execFileSync('mkdir', ['-m', '1777', join(root, 'tmp')]);
  const config = fill(root);
  tar('-C', root, '-cf', 'layer.tar', '.');
  const layer = `sha256:${hash('sha256', readFileSync(join(folder, 'layer.tar')))}`;
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
  writeFileSync(
    join(folder, 'config.json'),
    JSON.stringify({ architecture, os: 'linux', config, rootfs: { type: 'layers', diff_ids: [layer] } }),
  );
  writeFileSync(
    join(folder, 'manifest.json'),
    JSON.stringify([{ Config: 'config.json', RepoTags: [tag], Layers: ['layer.tar'] }]),
  );
  tar('-cf', 'image.tar', 'config.json', 'manifest.json', 'layer.tar');
  ctr('images', 'import', '--snapshotter=native', join(folder, 'image.tar'));
  rmSync(folder, { recursive: true });
}

export function addBusybox(tag: string, without: string[] = []): void {
  const busybox = join(runtime, 'bin/busybox');
  addImage(tag, (root) => {
    mkdirSync(join(root, 'bin'));
    copyFileSync(busybox, join(root, 'bin/busybox'));
    for (const applet of execFileSync(busybox, ['--list'], { encoding: 'utf8' }).trim().split('\n'))
      if (![...without, 'busybox'].includes(applet)) symlinkSync('busybox', join(root, 'bin', applet));
    return { Env: ['PATH=/bin'], Cmd: ['sh', '-c', 'trap exit TERM; sleep 86400 & wait'] };
  });
}
