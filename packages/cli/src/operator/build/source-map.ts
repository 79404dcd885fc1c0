import { unescape } from 'node:querystring';
import { decode, encode, type SourceMapSegment } from '@jridgewell/sourcemap-codec';
import { SOURCE_MAP } from './files.ts';

/** Says nothing of where the project or a package manager's store lies. */
const portable = (source: string) =>
  unescape(source)
    .replace(/^.*\/(?=node_modules\/)/, '')
    .replace(/^.*\/__virtual__\/[^/]+\/\d+\//, '')
    .replace(/^(\.\.\/)+/, '');

/** Of a run of segments from one line of a source, the first. */
function firstOfEachLine(segments: SourceMapSegment[]): SourceMapSegment[] {
  return segments
    .filter(([, source, line], index) => source !== segments[index - 1]?.[1] || line !== segments[index - 1]?.[2])
    .map((segment) => segment.slice(0, 4) as SourceMapSegment);
}

/**
 * Node's reader of maps makes an array for each segment. So this one has files and lines, and neither the sources' text nor
 * a segment for every token.
 */
export function slimSourceMap(text: string): string {
  const { sources, mappings } = JSON.parse(text) as { sources: string[]; mappings: string };
  const slim = {
    version: 3,
    sources: sources.map(portable),
    names: [],
    mappings: encode(decode(mappings).map(firstOfEachLine)),
  };
  return `${SOURCE_MAP.mark}${JSON.stringify(slim).slice(1)}\n`;
}
