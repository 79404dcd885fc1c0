// JavaScript's regular expressions, as the RE2 that the server runs.
import { RE2JS } from 're2js';
import { errorMessage } from '../../../util/text.ts';
import { refuse, type CrdSchema, type Pattern, type Place } from './crd-schema.ts';

const ESCAPE = String.raw`\\(?:u\{\w+\}|u[\dA-Fa-f]{4}|x[\dA-Fa-f]{2}|[pP]\{[\w=]+\}|[^])`;
const TOKEN = new RegExp(String.raw`${ESCAPE}|\[(?:\\[^]|[^\]\\])*\]|\(\?(?:<\w+>|<?[=!]|:)?|[^]`, 'gu');
const IN_CLASS = new RegExp(String.raw`${ESCAPE}|[^]`, 'gu');

/** JavaScript's `\s` and `.` know Unicode's spaces and line ends, and those of RE2 do not. */
const SPACES = String.raw`\t-\r\p{Z}\x{feff}`;
const NOT_LINE_END = String.raw`[^\n\r\x{2028}\x{2029}]`;
const ANYTHING = String.raw`[\s\S]`;

const WHOLE_TOKENS = new Map([
  ['\\s', `[${SPACES}]`],
  ['\\S', `[^${SPACES}]`],
  ['\\b', '\\b'],
  ['\\B', '\\B'],
  ['[^]', ANYTHING],
  ['[\\s\\S]', ANYTHING],
  ['[\\S\\s]', ANYTHING],
]);

type Fail = (cause: string) => never;

function translateCharacter(token: string, flags: string, fail: Fail): string {
  if (!token.startsWith('\\')) return token;
  const isUnicode = flags.includes('u');
  if (/^\\([dDwWtnrfv]|x..|[ -/:-@[-`{-~])$/.test(token) || (isUnicode && /^\\[pP]\{/.test(token))) return token;
  const codePoint = (isUnicode ? /^\\u\{?(\w+)/ : /^\\u(\w{4})$/).exec(token)?.[1];
  if (codePoint && !/^d[89a-f]..$/i.test(codePoint)) return `\\x{${codePoint}}`;
  return fail(`the server does not read ${token} as JavaScript does`);
}

function translateClass(token: string, flags: string, fail: Fail): string {
  const members = token.slice(1, -1).match(IN_CLASS) ?? fail('[] matches nothing');
  const isSet = (member = '') => /^\\[dDwWs]$/.test(member);
  const translated = members.map((member, index) => {
    if (member === '\\s') return SPACES;
    // RE2 would see a POSIX class in the one, and a range in the other.
    if (member === '[' || (member === '-' && (isSet(members[index - 1]) || isSet(members[index + 1]))))
      return `\\${member}`;
    if (member.length > 1 && !member.startsWith('\\') && !flags.includes('u'))
      fail(`without the u flag, ${member} is two characters`);
    return translateCharacter(member, flags, fail);
  });
  return `[${translated.join('')}]`;
}

function translate(tokens: string[], flags: string, fail: Fail): string {
  const translated = tokens.map((token) => {
    if (token === '.') return flags.includes('s') ? ANYTHING : NOT_LINE_END;
    if (/^\(\?<?[=!]/.test(token)) fail('the server has no lookbehind, and a lookahead only right after a leading ^');
    if (token.startsWith('(?<')) return '(';
    const translateToken = token.startsWith('[') ? translateClass : translateCharacter;
    return WHOLE_TOKENS.get(token) ?? translateToken(token, flags, fail);
  });
  const pattern = (flags.includes('i') ? '(?i)' : '') + translated.join('');
  try {
    RE2JS.compile(pattern);
  } catch (error) {
    fail(errorMessage(error));
  }
  return pattern;
}

/** How many groups are open after each token. */
function depths(tokens: string[]): number[] {
  let depth = 0;
  return tokens.map((token) => (depth += Number(token.startsWith('(')) - Number(token === ')')));
}

/** `^(?=a)(?!b)c` is three patterns: `^a`, not `^b`, and `^c`. Zod's own formats are written so. */
function splitLookaheads(tokens: string[], flags: string, fail: Fail): CrdSchema[] {
  const depth = depths(tokens);
  const end = depth.indexOf(0, 1);
  const hasAlternatives = tokens.some((token, index) => token === '|' && depth[index] === 0);
  const isRepeated = /^[?*+{]/.test(tokens[end + 1] ?? '');
  if (tokens[0] !== '^' || !['(?=', '(?!'].includes(tokens[1] ?? '') || hasAlternatives || isRepeated)
    return [{ pattern: translate(tokens, flags, fail) }];
  const ahead = { pattern: translate(['^', '(', ...tokens.slice(2, end), ')'], flags, fail) };
  const rest = splitLookaheads(['^', ...tokens.slice(end + 1)], flags, fail);
  return [...rest, tokens[1] === '(?=' ? ahead : { not: ahead }];
}

/** The checks that take the same strings as the pattern. The first has a `pattern`. */
export function toRe2({ source, flags }: Pattern, place: Place): CrdSchema[] {
  const fail: Fail = (cause) =>
    refuse(place, `the pattern /${source}/${flags} cannot be said in RE2: ${cause}; rewrite it, or use field.rule()`);
  const [unknownFlag] = /[^dgisu]/.exec(flags) ?? [];
  if (unknownFlag) fail(`the flag ${unknownFlag} means something else there`);
  // Ignoring case, RE2 takes the Kelvin sign for a k. JavaScript does so only with the u flag.
  if (flags.includes('i') && !flags.includes('u'))
    refuse(
      place,
      `the server ignores case as /${source}/${flags}u does; add the u flag, or write both cases, as in [a-zA-Z]`,
    );
  return splitLookaheads(source.match(TOKEN) ?? [], flags, fail);
}
