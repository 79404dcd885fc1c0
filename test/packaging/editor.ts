import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ROOT, writeFiles } from '../support/files.ts';

/** The modules from which TypeScript's server, with an editor's default settings, offers to import a name. */
export async function listAutoImports(project, path, name) {
  writeFiles(project, { [path]: `export {};\n${name}` });
  const file = join(project, path);
  const tsserver = join(ROOT, 'node_modules/typescript/lib/tsserver.js');
  const server = spawn(process.execPath, [tsserver, '--disableAutomaticTypingAcquisition'], { cwd: project });
  const preferences = {
    includeCompletionsForModuleExports: true,
    allowIncompleteCompletions: true,
    includePackageJsonAutoImports: 'auto',
  };
  const requests = {
    configure: { preferences },
    open: { file },
    completionInfo: { file, line: 2, offset: name.length + 1 },
  };
  for (const [seq, [command, args]] of Object.entries(requests).entries())
    server.stdin.write(`${JSON.stringify({ seq, type: 'request', command, arguments: args })}\n`);
  try {
    for await (const line of createInterface(server.stdout)) {
      const { command, body } = line.startsWith('{') ? JSON.parse(line) : {};
      if (command === 'completionInfo')
        return body.entries.filter((entry) => entry.name === name).map(({ source }) => source);
    }
  } finally {
    server.kill();
  }
}
