/** The comments that say what a program prints. */
export const readResults = (program) =>
  Array.from(program.matchAll(/console\.log\(.*\); \/\/ (.+)$/gm), ([, result]) => result);

const toPattern = (token) => (token === '…' ? '[^]*?' : token.replace(/\W/, '\\$&'));

/** Matches output that has these results as whole lines, in order. Spacing does not count, and `…` stands for anything. */
export function outputPattern(results) {
  const lines = results.map((result) =>
    result
      .match(/\w+|\S/g)
      .map(toPattern)
      .join('\\s*'),
  );
  return new RegExp(lines.map((line) => `^ *${line} *$`).join('[^]*?'), 'm');
}
