// Has TypeScript's server do what an editor asks for when main.ts is opened.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';

const program = createRequire(import.meta.url).resolve('typescript/lib/tsserver.js');
const server = spawn(process.execPath, [program, '--disableAutomaticTypingAcquisition'], {
  stdio: ['pipe', 'pipe', 'inherit'],
});
const file = resolve('main.ts');
const requests = {
  configure: { preferences: { includeCompletionsForModuleExports: true, allowIncompleteCompletions: true } },
  open: { file },
  semanticDiagnosticsSync: { file },
  completionInfo: { file, line: 4, offset: 1 },
};
for (const [seq, [command, args]] of Object.entries(requests).entries())
  server.stdin.write(`${JSON.stringify({ seq, type: 'request', command, arguments: args })}\n`);

for await (const line of createInterface(server.stdout)) {
  const { command, success, body } = line.startsWith('{') ? JSON.parse(line) : {};
  if (success === false || (command === 'semanticDiagnosticsSync' && body.length)) throw new Error(line);
  if (command === 'completionInfo') break;
}
server.stdin.end();
await once(server, 'exit');
