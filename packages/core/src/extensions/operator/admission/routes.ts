import type { Kind, Problem } from '../../../index.ts';
import { describeProblem } from '../../../util/errors.ts';
import { stringifyJson, type JsonObject } from '../../../util/json.ts';
import type { Route } from '../webhooks/route.ts';
import { reachOf, type Installation, type Reach } from './reach.ts';
import { readRequest, type AdmissionRequest } from './request.ts';
import { runHandler } from './run-handler.ts';
import { listWebhooks, type ServedAdmission, type Webhook } from './webhooks.ts';

/** The API server sends a warning on as a header, and drops one that has a control character. */
const toHeaderText = (text: string): string => text.toWellFormed().replaceAll(/\p{Cc}+/gu, ' ');

const refusal = (code: number, reason: string, message: string, details?: JsonObject): JsonObject => ({
  allowed: false,
  status: { status: 'Failure', code, reason, message, details },
});

/** The Status that the server gives for an invalid object, so that every client shows it as one. */
function invalid({ group, kind }: Kind, name: string | undefined, denials: Problem[]): JsonObject {
  const causes = denials.map(({ path, message }) => ({ reason: 'FieldValueInvalid', field: path, message }));
  return refusal(422, 'Invalid', denials.map(describeProblem).join('; '), { group, kind, name, causes });
}

const isExempt = ({ user }: AdmissionRequest, { exemptAccountsOf }: Reach): boolean =>
  exemptAccountsOf.some((namespace) => user.username.startsWith(`system:serviceaccount:${namespace}:`));

function routeFor(webhook: Webhook, reach: Reach): Route {
  const { kind, phase, path } = webhook;
  return {
    path,
    review: 'AdmissionReview',
    async answer(asked, log) {
      const request = readRequest(kind, asked);
      if (!request) {
        const message = `this webhook takes only a ${kind.kind} at ${kind.version}; the operator and its configuration differ`;
        return refusal(400, 'BadRequest', message);
      }
      if (isExempt(request, reach)) return { allowed: true };

      const outcome = await runHandler(webhook, request);
      const { denials, patch, failure } = outcome;
      const warnings = outcome.warnings.map(toHeaderText);
      if (failure) {
        const message = `${phase} ${failure.error === undefined ? failure.message : 'failed'}`;
        log({ level: 'error', message, object: request.target, error: failure.error });
      }

      // A denial holds even if the handler went on and failed.
      if (denials.length) return { ...invalid(kind, request.target.name, denials), warnings };
      if (failure) {
        const message = `${phase} ${failure.message}`;
        if (reach.failurePolicy === 'Fail') return { ...refusal(500, 'InternalError', message), warnings };
        return { allowed: true, warnings: [...warnings, toHeaderText(`A webhook was skipped: ${message}`)] };
      }
      if (!patch.length) return { allowed: true, warnings };
      const encoded = Buffer.from(stringifyJson(patch)).toString('base64');
      return { allowed: true, warnings, patchType: 'JSONPatch', patch: encoded };
    },
  };
}

/** The paths that `webhookConfigurations` names, given the same installation. */
export function admissionRoutes(admissions: readonly ServedAdmission[], installation: Installation): Route[] {
  const webhooks = [...listWebhooks(admissions, 'mutate'), ...listWebhooks(admissions, 'validate')];
  return webhooks.map((webhook) => routeFor(webhook, reachOf(webhook, installation)));
}
