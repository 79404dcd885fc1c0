/**
 * Whether a container runtime says here that it did not find the program. containerd passes that on as an error, and
 * CRI-O as the command's stderr.
 */
export const saysProgramIsMissing = (text: string, program: string): boolean =>
  [
    `"${program}": executable file not found`, // runc
    `\\"${program}\\": executable file not found`, // runc, quoted in its log
    `executable file \`${program}\` not found`, // crun
    'executable file not found in $PATH: No such file', // older crun
  ].some((wording) => text.includes(wording));
