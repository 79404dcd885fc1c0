import type { CustomKind } from '../../../crd.ts';
import { asList, asObject, asText } from '../../../util/json.ts';
import { errorMessage } from '../../../util/text.ts';
import type { Route } from './route.ts';

/** Answers the API server's requests to convert objects of one kind. */
export const conversionRoute = (kind: CustomKind): Route => ({
  path: `/convert/${kind.plural}.${kind.group}`,
  review: 'ConversionReview',
  answer({ objects, desiredAPIVersion }, log) {
    const version = (asText(desiredAPIVersion) ?? '').replace(`${kind.group}/`, '');
    try {
      const convertedObjects = asList(objects).map((object) => kind.convert(asObject(object), version));
      return { result: { status: 'Success' }, convertedObjects };
    } catch (error) {
      // The error's cause is left out, as it may quote the object.
      const message = errorMessage(error);
      log({ level: 'error', message });
      return { result: { status: 'Failure', message } };
    }
  },
});
