import {
  DEFAULT_SCALAR_STYLE_RULES,
  defineScalarTag,
  dump,
  FAILSAFE_SCHEMA,
  SCALAR_STYLE,
  type ScalarStyleRule,
} from 'js-yaml';
import { ConfigError } from '../util/errors.ts';
import { escapeCharacters } from '../util/json.ts';
import { flattenObjects, plainCopy, type NestedObjects } from './nested.ts';
import { resolvePlain } from './scalars.ts';

/** Text that other YAML readers would take for a merge key, a date or `=`. */
const AMBIGUOUS = /^(<<$|=$|\d{4}-\d\d?-\d\d?)/;

/** One tag stands for every scalar that is not text. Text that would be read as one of them gets quotes. */
const SCHEMA = FAILSAFE_SCHEMA.withTags(
  defineScalarTag('!plain', {
    implicit: true,
    resolve: resolvePlain,
    checkPattern: (text) => resolvePlain(text) !== text || AMBIGUOUS.test(text),
    identify: (value) => value === null || ['boolean', 'number', 'bigint'].includes(typeof value),
  }),
);

/** YAML allows these as they are, but they reorder the text around them on a screen. */
const BIDI_CONTROLS = /\p{Bidi_Control}/gu;

const quoteBidiControls: ScalarStyleRule = (layout) => {
  if (layout.node.value.search(BIDI_CONTROLS) >= 0) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
};

const scalarStyleRules = [quoteBidiControls, ...Object.values(DEFAULT_SCALAR_STYLE_RULES)];

/** YAML that kubectl reads back as the same value. Control characters are written as escapes. */
export function formatYaml(value: unknown): string {
  const yaml = dump(value, { schema: SCHEMA, lineWidth: -1, noRefs: true, seqNoIndent: true, scalarStyleRules });
  // The library ends a document with `...` if its last text keeps empty lines, and kubectl drops what follows that.
  return escapeCharacters(yaml, BIDI_CONTROLS).replace(/(?<=\n)\.{3}\n$/, '');
}

/**
 * One object, or a nested list of them, as YAML documents that kubectl reads back exactly. A `Date` becomes its ISO
 * text, and a field that is `undefined` is left out. Secrets are written with their values.
 * @example writeFileSync('app.yaml', toYaml([settings, web]))
 */
export const toYaml = (objects: NestedObjects): string =>
  flattenObjects(objects, 'objects', (cause) => new ConfigError(`toYaml: ${cause}`))
    .map(({ object }) => formatYaml(plainCopy(object)))
    .join('---\n');
