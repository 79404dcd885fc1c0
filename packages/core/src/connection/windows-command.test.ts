import { expect, test } from 'vitest';
import { toWindowsCommand } from './windows-command.ts';

const files = ['C:\\My Tools\\login.CMD', 'C:\\bin\\aws.EXE', 'here.CMD'];
const env = { PATH: '.;C:\\bin;"C:\\My Tools"' };
const find = (command, args = []) => toWindowsCommand(command, args, env, (path) => files.includes(path));

test('a program is found by PATH and PATHEXT, and not in the current folder', () => {
  expect(find('aws', ['a&b'])).toEqual({ command: 'C:\\bin\\aws.EXE', args: ['a&b'] });
  expect(find('here')).toBeUndefined();
});

test("a batch file's arguments stay text", () => {
  expect(find('login', ['get-token', '', 'a&b', 'say "hi"', '%PATH%', 'C:\\dir\\']).args.at(-1)).toBe(
    String.raw`""C:\My Tools\login.CMD" get-token "" "a&b" "say ""hi""" "%%cd:~,%PATH%%cd:~,%" "C:\dir\\""`,
  );
  expect(() => find('login', ['a\nb'])).toThrow('line break');
});
