// Stands in for `docker build --tag TAG FOLDER` and `docker push TAG`. With no registry to pull the base image from, this
// machine's Node takes its place; the Dockerfile's other lines are followed.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { addImage, ctr } from './images.ts';

function copyNode(root: string): void {
  const libraries = execFileSync('ldd', [process.execPath], { encoding: 'utf8' }).match(/\/\S+/g) ?? [];
  for (const file of [process.execPath, ...libraries]) cpSync(realpathSync(file), join(root, file));
  mkdirSync(join(root, 'opt/node'), { recursive: true });
  symlinkSync(process.execPath, join(root, 'opt/node/node'));
}

function followDockerfile(folder: string, root: string): object {
  const config = { Env: ['PATH=/opt/node'], WorkingDir: '/', User: '', Entrypoint: [] };
  const instructions = {
    FROM: () => copyNode(root),
    WORKDIR: (path) => (config.WorkingDir = path),
    ENV: (setting) => config.Env.push(setting),
    USER: (user) => (config.User = user),
    EXPOSE() {},
    ENTRYPOINT: (list) => (config.Entrypoint = JSON.parse(list)),
    COPY(paths) {
      const files = paths.split(' ').filter((path) => !path.startsWith('--'));
      const target = join(root, resolve(config.WorkingDir, files.pop()));
      for (const file of files) cpSync(join(folder, file), join(target, basename(file)));
    },
  };
  for (const [, instruction, rest] of readFileSync(join(folder, 'Dockerfile'), 'utf8').matchAll(/^([A-Z]+) (.+)/gm))
    instructions[instruction](rest);
  return config;
}

const { values, positionals } = parseArgs({ options: { tag: { type: 'string' } }, allowPositionals: true });
const [command, subject] = positionals;
if (command === 'build') addImage(values.tag, (root) => followDockerfile(subject, root));
else if (command !== 'push' || !ctr('images', 'list').includes(subject))
  throw new Error(`Cannot ${command} ${subject}`);
