import { relative, sep } from 'node:path';

/** The path from one folder to `to`, with forward slashes, as a file that teammates share must have it. */
export const toPortablePath = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/');
