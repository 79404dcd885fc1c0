/** A stretch of a file's text. */
export interface Source {
  file: string;
  text: string;
  firstLine: number;
}

/** How often a global pattern matches. Unlike `match`, it holds none of the matches. */
export function countMatches(text: string, pattern: RegExp): number {
  let count = 0;
  while (pattern.test(text)) count++;
  return count;
}

export const countLineBreaks = (text: string): number => countMatches(text, /\r\n?|\n/g);

export const lineAt = ({ text, firstLine }: Source, offset: number): number =>
  firstLine + countLineBreaks(text.slice(0, Math.max(offset, 0)));
