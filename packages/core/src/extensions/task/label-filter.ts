import { ConfigError } from '../../util/errors.ts';
import { asObject, dig } from '../../util/json.ts';
import { isMetBy, parseTerm, splitTerms, type Requirement } from '../../util/label-selector.ts';

/** Ansible's selectors compare no numbers. */
function readTerm(term: string): Requirement {
  const requirement = parseTerm(term);
  if (requirement && requirement.operator !== '<' && requirement.operator !== '>') return requirement;
  throw new ConfigError(`label_selectors: ${JSON.stringify(term)} is not a label selector`);
}

/** Whether a definition, which the server has not seen, has labels that match every selector. */
export function labelFilter(selectors: string[]): (object: object) => boolean {
  const requirements = selectors.flatMap(splitTerms).map(readTerm);
  return (object) => requirements.every((one) => isMetBy(one, asObject(dig(object, 'metadata', 'labels'))));
}
