import { ConfigError } from '../../util/errors.ts';
import { asObject, dig, getOwn } from '../../util/json.ts';
import { splitList } from './parameters.ts';

const TERM =
  /^(?:!\s*(?<absent>[\w./-]+)|(?<key>[\w./-]+)(?:\s*(?<sign>==?|!=)\s*(?<value>[\w.-]*)|\s+(?<set>in|notin)\s*\((?<values>[^()]*)\))?)$/;

/** Whether a definition, which the server has not seen, has labels that match every selector. */
export function labelFilter(selectors: string[]): (object: object) => boolean {
  const terms = selectors.flatMap(splitList).map((term) => {
    const parts = TERM.exec(term.trim())?.groups;
    if (!parts) throw new ConfigError(`label_selectors: ${JSON.stringify(term)} is not a label selector`);
    return parts;
  });
  return (object) =>
    terms.every(({ absent, key = '', sign, value, set, values }) => {
      const label = getOwn(asObject(dig(object, 'metadata', 'labels')), absent ?? key);
      if (!sign && !set) return (label === undefined) === (absent !== undefined);
      const isAmong = (values ?? value ?? '').split(',').some((wanted) => wanted.trim() === label);
      return sign === '!=' || set === 'notin' ? !isAmong : isAmong;
    });
}
