import { ConfigError } from '../errors.ts';
import { asText, dig, sortKeys } from '../json.ts';
import { toYaml } from '../manifest/yaml.ts';
import type { Change } from '../types.ts';
import { sidesOf } from './diff.ts';

/** A result of `ensure` or `remove` as a unified diff of YAML. Empty if nothing changed. */
export async function unifiedDiff(result: { diff: Change[] }): Promise<string> {
  const sides = sidesOf(result);
  if (!sides && result.diff.length)
    throw new ConfigError('unifiedDiff takes a result as it was returned, not a copy of its diff');
  if (!sides) return '';
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
  const { before, after } = sides;
  const known = after ?? before;
  const name = [known?.kind, dig(known, 'metadata', 'namespace'), dig(known, 'metadata', 'name')]
    .flatMap((part) => asText(part) ?? [])
    .join('/');
  const [from = '', to = ''] = [before, after].map((side) => side && toYaml(sortKeys(side)));
  return createTwoFilesPatch(`before/${name}`, `after/${name}`, from, to, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}
