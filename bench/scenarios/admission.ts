import { ok } from 'node:assert';
import { fork, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:tls';
import { Arena } from '../arena.ts';
import { median } from '../measure.ts';

const CONNECTIONS = 16;
// Many short rounds, so that a drift in the machine's speed meets both servers alike.
const REQUESTS = 3200;
const ROUNDS = 61;

const WARM_UP_ROUNDS = 10;

const labels = { app: 'shop', team: 'sales', 'app.kubernetes.io/part-of': 'store' };
const probe = { httpGet: { path: '/healthz', port: 'http' }, periodSeconds: 5 };
const WEB = {
  name: 'web',
  image: 'registry.example.com/shop/web:1.4.2',
  args: ['--listen=:8080', '--config=/etc/shop/config.yaml'],
  ports: [{ name: 'http', containerPort: 8080 }],
  env: [
    ...['LOG_LEVEL', 'REGION', 'CACHE_URL', 'DATABASE_HOST'].map((name) => ({ name, value: `the value of ${name}` })),
    { name: 'DATABASE_PASSWORD', valueFrom: { secretKeyRef: { name: 'database', key: 'password' } } },
  ],
  resources: { requests: { cpu: '100m', memory: '128Mi' }, limits: { memory: '512Mi' } },
  readinessProbe: probe,
  livenessProbe: probe,
  volumeMounts: [{ name: 'config', mountPath: '/etc/shop' }],
  securityContext: { allowPrivilegeEscalation: false, runAsNonRoot: true, capabilities: { drop: ['ALL'] } },
};
const DEPLOYMENT = {
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'shop', labels },
  spec: {
    replicas: 3,
    selector: { matchLabels: { app: 'shop' } },
    template: {
      metadata: { labels },
      spec: {
        containers: [
          WEB,
          { name: 'metrics', image: 'registry.example.com/exporter:0.9', ports: [{ containerPort: 9100 }] },
        ],
        volumes: [{ name: 'config', configMap: { name: 'shop' } }],
      },
    },
  },
};

/** The reviews of a `kubectl apply` that creates the Deployment, and of a change of its image, from what the server stores. */
function makeReviews(arena: Arena): string[] {
  const inNamespace = ['-n', arena.newNamespace()];
  const stored = (...args: string[]): unknown =>
    JSON.parse(arena.kubectl(...args, ...inNamespace, '-o', 'json', '--show-managed-fields'));
  const created = stored('apply', '-f', arena.save('shop.json', DEPLOYMENT));
  const changed = stored('set', 'image', 'deployment/shop', 'web=registry.example.com/shop/web:1.4.3');
  const kind = { group: 'apps', version: 'v1', kind: 'Deployment' };
  const resource = { group: 'apps', version: 'v1', resource: 'deployments' };
  const userInfo = { username: 'ann', groups: ['system:authenticated'] };
  const common = {
    uid: randomUUID(),
    kind,
    resource,
    name: 'shop',
    namespace: inNamespace[1],
    userInfo,
    dryRun: false,
  };
  return [
    { ...common, operation: 'CREATE', object: created, oldObject: null },
    { ...common, operation: 'UPDATE', object: changed, oldObject: created },
  ].map((request) => JSON.stringify({ kind: 'AdmissionReview', apiVersion: 'admission.k8s.io/v1', request }));
}

interface Server {
  name: string;
  child: ChildProcess;
  /** Of mutate, and of validate. */
  urls: URL[];
  ca: string;
  /** How many of each four answers have a patch. */
  patches: number;
}

async function reply<Answer>(child: ChildProcess): Promise<Answer> {
  const [answer] = (await once(child, 'message', { signal: AbortSignal.timeout(60_000) })) as [Answer];
  return answer;
}

function ask<Answer>({ child }: Server, question: 'cpu' | 'memory'): Promise<Answer> {
  child.send(question);
  return reply(child);
}

/** Writes ready-made bytes to a socket, since an HTTP client would cost as much as the server, and hide the difference. */
async function sendInTurn({ urls, ca, patches }: Server, reviews: string[]): Promise<void> {
  const requests = reviews.flatMap((body) =>
    urls.map(({ host, pathname }) => {
      const headers = `Host: ${host}\r\nContent-Type: application/json\r\nContent-Length: ${Buffer.byteLength(body)}`;
      return Buffer.from(`POST ${pathname}?timeout=7s HTTP/1.1\r\n${headers}\r\n\r\n${body}`);
    }),
  );
  const socket = connect({ host: '127.0.0.1', port: Number(urls[0]?.port), ca }).setNoDelay();
  const { promise, resolve, reject } = Promise.withResolvers<void>();
  const counts = { answered: 0, allowed: 0, patched: 0 };
  const sendNext = () => socket.write(requests[counts.answered % requests.length] ?? '');
  // Each answer is small, and comes as one TLS record.
  socket.on('error', reject).on('data', (answer: Buffer) => {
    if (answer.includes('"allowed":true')) counts.allowed++;
    if (answer.includes('"JSONPatch"')) counts.patched++;
    if (++counts.answered < REQUESTS / CONNECTIONS) sendNext();
    else resolve();
  });
  sendNext();
  await promise.finally(() => socket.destroy());
  ok(counts.allowed === counts.answered && counts.patched === (counts.answered / 4) * patches, JSON.stringify(counts));
}

async function measureRound(server: Server, reviews: string[]) {
  const [cpuBefore, started] = [await ask<number>(server, 'cpu'), performance.now()];
  await Promise.all(Array.from({ length: CONNECTIONS }, () => sendInTurn(server, reviews)));
  const perSecond = REQUESTS / ((performance.now() - started) / 1000);
  const cpu = ((await ask<number>(server, 'cpu')) - cpuBefore) / REQUESTS;
  return { perSecond, cpu };
}

type Round = Awaited<ReturnType<typeof measureRound>>;

interface Measured extends Server {
  rounds: Round[];
  /** The heap and the resident size, before the rounds and after them. */
  memory: string[][];
}

function printRounds(reviews: string[], rows: Measured[]): void {
  const sizes = reviews.map((review) => (review.length / 1000).toFixed(0)).join(' and ');
  console.log(`\n### Admission of a Deployment (median of ${ROUNDS} rounds of ${REQUESTS} requests)\n`);
  console.log(
    `A request is one review, on one of ${CONNECTIONS} open connections. A create and an update (${sizes} kB) go to mutate and to validate in turn, and each mutate gives a patch.\n`,
  );
  console.log('| | Requests a second | Ratio | CPU µs a request | Heap MB, before and after | Resident MB, likewise |');
  console.log('|---|--:|--:|--:|--:|--:|');
  const rate = (rounds: Round[] = []) => median(rounds.map(({ perSecond }) => perSecond));
  for (const { name, rounds, memory } of rows) {
    const sizes = [0, 1].map((column) => memory.map((sample) => sample[column]).join(', '));
    const speed = [rate(rounds).toFixed(0), (rate(rounds) / rate(rows[0]?.rounds)).toFixed(2)];
    const cpu = median(rounds.map((round) => round.cpu)).toFixed(0);
    console.log(`| ${[name, ...speed, cpu, ...sizes].join(' | ')} |`);
  }
}

export const admission = () =>
  Arena.run(async (arena) => {
    const reviews = makeReviews(arena);
    const env = { KUBECONFIG: arena.kubeconfig };
    const children: ChildProcess[] = [];
    async function start(name: string, contender: string, patches: number): Promise<Measured> {
      const child = fork('bench/programs/webhooks.mjs', [contender, arena.plane.folder], {
        env,
        execArgv: ['--expose-gc'],
      });
      children.push(child);
      const { ca, urls } = await reply<{ ca: string; urls: string[] }>(child);
      return { name, child, patches, ca, urls: urls.map((url) => new URL(url)), rounds: [], memory: [] };
    }

    try {
      const servers = [await start('node:https, parse and allow', 'bare', 0), await start('perkind', 'perkind', 2)];
      await arena.settle();
      async function takeTurns(rounds: number): Promise<void> {
        for (let round = 0; round < rounds; round++)
          for (const server of round % 2 ? servers.toReversed() : servers)
            server.rounds.push(await measureRound(server, reviews));
        // Not after each round, as a forced collection throws compiled code away.
        for (const server of servers) server.memory.push(await ask<string[]>(server, 'memory'));
      }
      await takeTurns(WARM_UP_ROUNDS);
      for (const server of servers) server.rounds = [];
      await takeTurns(ROUNDS);
      printRounds(reviews, servers);
    } finally {
      for (const child of children) child.kill();
    }
  });
