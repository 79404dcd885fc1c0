import { control } from '@perkind/core/controller';
import { beforeAll, beforeEach, onTestFinished } from 'vitest';
import { unique } from '../../support/cluster.ts';
import { crdOf, FREE_FORM, objectOf } from '../../support/objects.ts';

const TEXT = { type: 'string' };
const CONDITION = objectOf(
  {
    type: TEXT,
    status: TEXT,
    reason: TEXT,
    message: TEXT,
    lastTransitionTime: TEXT,
    observedGeneration: { type: 'integer' },
  },
  { required: ['type', 'status', 'reason', 'message', 'lastTransitionTime'] },
);
const CONDITIONS = {
  type: 'array',
  items: CONDITION,
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['type'],
};

export function widgetCrd(group) {
  const status = objectOf({ observedGeneration: { type: 'integer' }, lastSeen: TEXT, conditions: CONDITIONS });
  return crdOf('Widget', group, FREE_FORM, {
    subresources: { status: {} },
    root: { properties: { spec: FREE_FORM, status } },
  });
}

/** A kind of this file's own, and for each test a new namespace, which is the harness's for that test. */
export function useWidgets(t) {
  const group = `${unique('g')}.example`;
  const widget = (name, spec = { n: 0 }, metadata = {}) => ({
    apiVersion: `${group}/v1`,
    kind: 'Widget',
    metadata: { name, ...metadata },
    spec,
  });
  const self = {
    group,
    widget,
    resource: `widgets.${group}`,
    Widget: undefined,
    put: (...items) => t.kubectl(['apply', '--server-side', '-f', '-'], { apiVersion: 'v1', kind: 'List', items }),
    stored: (name) => t.stored(self.resource, name),
  };
  beforeAll(async () => {
    t.install(widgetCrd(group));
    self.Widget = await t.cluster.discover({ kind: 'Widget', apiVersion: `${group}/v1` });
  });
  beforeEach(async () => {
    t.namespace = unique('test');
    t.kubectl(['create', 'namespace', t.namespace]);
    t.cluster = await t.connect();
  });
  return self;
}

/** Starts a controller that stops with the test. `passes` has the name of each object whose pass has ended. */
export function start(cluster, kind, { reconcile = () => {}, ...options } = {}) {
  const [abort, started] = [new AbortController(), Promise.withResolvers()];
  const [logs, passes] = [[], []];
  const running = control(cluster, kind, {
    signal: abort.signal,
    log: (entry) => (entry.message === 'Started' ? started.resolve() : entry.level !== 'info' && logs.push(entry)),
    ...options,
    async reconcile(object, context) {
      try {
        return await reconcile(object, context);
      } finally {
        passes.push(object.metadata.name);
      }
    },
  });
  const stop = () => (abort.abort(), running);
  onTestFinished(() => stop().catch(() => {}));
  const logText = () => logs.map(({ message, error }) => `${message}: ${error?.message}`).join('\n');
  return { running, stop, logs, logText, passes, started: started.promise };
}

/** Has the proxy hold back the events of the watches that match, from `pause()` to `resume()`. */
export function lagWatches(proxy, pattern = /watch=true/) {
  const streams = new Set();
  let isPaused = false;
  proxy.on(
    pattern,
    async ({ response, forward }) => {
      const answer = (await forward()).on('error', () => response.destroy());
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      streams.add(answer.on('data', (chunk) => response.write(chunk)).on('end', () => response.end()));
      if (isPaused) answer.pause();
    },
    Infinity,
  );
  const setPaused = (value) => () => {
    isPaused = value;
    for (const stream of streams) stream[value ? 'pause' : 'resume']();
  };
  return { pause: setPaused(true), resume: setPaused(false) };
}

/** Time for what must not happen to happen. */
export const aMoment = (milliseconds = 400) => new Promise((resolve) => setTimeout(resolve, milliseconds));
