// What befalls a run, on its way through a proxy.
import { setTimeout as sleep } from 'node:timers/promises';
import { answerWith, passOn, statusOf } from '../../../support/proxy.ts';
import { KEEP_MARKS } from './cast.ts';
import { isGoing } from './world.ts';

export const SHORT_LEASE = 2000;

const forbid = async (exchange, why) => answerWith(403, statusOf(403, why))(exchange);
const isWrite = ({ request, body }) =>
  request.method !== 'GET' && !/dryRun|reviews/.test(request.url) && !body.includes('"dryRun"');
const isOfLease = ({ request }) => request.url.includes('/leases');
const pathIn = ({ request }) => request.url.split('?')[0];

/** As an admission policy would, so for a dry run too. */
const refuse = (method, path) => (exchange) =>
  exchange.request.method === method && pathIn(exchange) === path ? forbid(exchange, 'refused') : undefined;

/** The server hears nothing more. */
function kill({ after }, seen) {
  let writes = 0;
  return (exchange) => {
    if (isWrite(exchange) && writes++ === after) seen.wasCut = true;
    return seen.wasCut ? forbid(exchange, 'killed') : undefined;
  };
}

/** Nothing is answered until the Lease has expired, and then all is told to try again. */
function pause({ after }, seen) {
  let [writes, hasLease, isOver] = [0, false, false];
  let paused;
  return (exchange) => {
    const { method, url } = exchange.request;
    const writesObject = isWrite(exchange) && !isOfLease(exchange);
    if (isOver && writesObject) seen.lateWrites.push(`${method} ${url}`);
    if (isOfLease(exchange) && method !== 'GET') hasLease = method !== 'DELETE';
    if (hasLease && writesObject && writes++ === after) {
      seen.wasCut = true;
      paused = sleep(SHORT_LEASE).then(() => (isOver = true));
    }
    if (!paused || isOver) return undefined;
    return paused.then(() => answerWith(429, statusOf(429, 'busy'), { 'retry-after': '0' })(exchange));
  };
}

/** Somebody marks an object after it was read, and just before its deletion arrives. */
const markLate = (world, path, seen) => (exchange) => {
  if (!isWrite(exchange) || exchange.request.method !== 'DELETE' || pathIn(exchange) !== path) return undefined;
  seen.writes.push(`DELETE ${path}`);
  return world
    .send('PATCH', path, { metadata: { annotations: Object.fromEntries([KEEP_MARKS[0]]) } })
    .then((marked) => {
      seen.wasMarked ||= marked !== undefined && !isGoing(marked);
      return passOn(exchange);
    });
};

/** Sets a proxy up for one run and its preview. What it gives fills up with what the run sends. */
export function stage(proxy, world, trouble, path) {
  const seen = { writes: [], lateWrites: [], wasCut: false, wasMarked: false };
  const intercept = {
    kill: () => kill(trouble, seen),
    pause: () => pause(trouble, seen),
    'late mark': () => markLate(world, path, seen),
    'refused write': () => refuse('PATCH', path),
    'refused delete': () => refuse('DELETE', path),
  }[trouble?.is]?.();

  function answer(exchange) {
    const intercepted = intercept?.(exchange);
    if (!intercepted && isWrite(exchange)) seen.writes.push(`${exchange.request.method} ${pathIn(exchange)}`);
    return intercepted ?? passOn(exchange);
  }
  proxy.reset();
  proxy.on(/./, answer, Infinity);
  return seen;
}
