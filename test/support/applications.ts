import { dirname, relative } from 'node:path';
import { filesBelow, hasShared, shared } from './files.ts';

export const MANIFESTS = shared('corpus/manifests');

/** These folders hold alternatives that define one object twice, so each file is an application. */
const ALTERNATIVES = ['kubernetes-examples/web/guestbook/all-in-one', 'kubernetes-examples/_archived/storage/minio'];

/** One uses a removed apiVersion, and one a CRD that it does not bring. */
export const REFUSED = ['kubernetes-examples/_archived/cockroachdb', 'kubernetes-examples/AI/vllm-deployment/hpa'];

const files = (hasShared ? filesBelow(MANIFESTS) : [])
  .filter((file) => /\.(ya?ml|json)$/.test(file))
  .map((file) => relative(MANIFESTS, file));

/** The public applications, each a file or a folder in `MANIFESTS`. */
export const APPLICATIONS = [
  ...new Set(files.map((file) => (ALTERNATIVES.includes(dirname(file)) ? file : dirname(file)))),
];
