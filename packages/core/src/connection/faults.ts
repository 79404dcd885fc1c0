import { asText, dig } from '../util/json.ts';
import { errorMessage } from '../util/text.ts';
import { DeadlineExceeded } from './exchange.ts';
import { ProxyError } from './proxy.ts';
import { RedirectError } from './redirects.ts';

/** What an exchange that gave no answer means for sending the request again. */
interface Fault {
  message: string;
  /** The server may have carried it out. */
  wasSent: boolean;
  isLasting: boolean;
  isDeadline: boolean;
}

const TLS_CODE = /CERT|^ERR_(TLS|SSL|OSSL)_|^UNABLE_TO_|^(EPROTO|INVALID_CA|INVALID_PURPOSE|PATH_LENGTH_EXCEEDED)$/;
const TLS_REMEDY = ". Check the kubeconfig's certificate-authority, tls-server-name and client certificate";

/** A host with several addresses fails with an error for each. */
const isUnconnected = (error: unknown) =>
  error instanceof AggregateError || ['connect', 'getaddrinfo'].includes(asText(dig(error, 'syscall')) ?? '');

export function classifyFault(error: unknown): Fault {
  const cause = error instanceof ProxyError ? error.cause : error;
  const code = asText(dig(cause, 'code')) ?? '';
  const [isTls, isDeadline] = [TLS_CODE.test(code), cause instanceof DeadlineExceeded];
  const message = errorMessage(error) || code;
  if (error instanceof ProxyError) return { message, wasSent: false, isLasting: isTls || error.isRefusal, isDeadline };
  if (error instanceof RedirectError) return { message, wasSent: error.status === 303, isLasting: true, isDeadline };
  if (isTls) return { message: message + TLS_REMEDY, wasSent: false, isLasting: true, isDeadline };
  return { message, wasSent: !isUnconnected(error), isLasting: false, isDeadline };
}
