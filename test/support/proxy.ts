import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Agent, request as httpsRequest } from 'node:https';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';

/** A client with this in its User-Agent meets a server that lacks the v5 stream protocol. */
export const WITHOUT_V5 = 'without-v5';

/**
 * A loopback proxy in front of a real server, which records requests and can break them.
 * A fault gets `{ request, response, body, forward }`; `forward()` resolves to the server's unread response.
 */
export async function startProxy(access) {
  const agent = new Agent({ keepAlive: true, ca: readFileSync(access.certificateAuthority) });
  const sockets = new Set();
  const requests = [];
  let faults = [];

  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const line = `${request.method} ${request.url}`;
    requests.push(line);
    const forward = async () => {
      const { host, ...headers } = request.headers;
      const outgoing = httpsRequest(access.server + request.url, { method: request.method, headers, agent });
      response.once('close', () => response.writableFinished || outgoing.destroy());
      return (await once(outgoing.on('error', () => response.destroy()).end(body), 'response'))[0];
    };
    const fault = faults.find((each) => each.pattern.test(line) && each.times-- > 0);
    await Promise.resolve((fault?.act ?? passOn)({ request, response, body, forward })).catch(() => response.destroy());
  });
  server.on('upgrade', (request, client) => {
    requests.push(`UPGRADE ${request.url}`);
    const { host, ...headers } = request.headers;
    // The server then passes the stream on to the kubelet, as it does where it lacks v5.
    if (headers['user-agent']?.includes(WITHOUT_V5))
      headers['sec-websocket-protocol'] = headers['sec-websocket-protocol'].replace('v5.', 'unknown.');
    const outgoing = httpsRequest(access.server + request.url, { headers, agent }).on('error', () => client.destroy());
    const head = ({ statusCode, rawHeaders }) =>
      `HTTP/1.1 ${statusCode} X\r\n${rawHeaders.map((text, index) => text + (index % 2 ? '\r\n' : ': ')).join('')}\r\n`;
    outgoing.end().on('upgrade', (answer, upstream, first) => {
      client.write(Buffer.concat([Buffer.from(head(answer)), first]));
      pipeline(client, upstream, client, () => [client, upstream].forEach((side) => side.destroy()));
    });
    outgoing.on('response', async (answer) =>
      client.end(`HTTP/1.1 ${answer.statusCode} X\r\nConnection: close\r\n\r\n${await buffer(answer)}`),
    );
  });
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => sockets.forEach((socket) => socket.destroy());

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    sockets,
    cut,
    writes: () => requests.filter((line) => !line.startsWith('GET') && !line.includes('dryRun')),
    on: (pattern, act, times = 1) => faults.push({ pattern, act, times }),
    reset() {
      faults = [];
      requests.length = 0;
    },
    close() {
      cut();
      server.close();
      agent.destroy();
    },
  };
}

export async function passOn({ response, forward }) {
  const answer = await forward();
  response.writeHead(answer.statusCode, answer.headers).flushHeaders();
  answer.on('error', () => response.destroy()).pipe(response);
}

export const resetBefore = ({ request }) => request.socket.resetAndDestroy();

export async function resetAfter({ request, forward }) {
  await buffer(await forward());
  request.socket.resetAndDestroy();
}

export async function truncate({ response, forward }) {
  const answer = await forward();
  const body = await buffer(answer);
  response.writeHead(answer.statusCode, { 'Content-Length': body.length });
  response.write(body.subarray(0, body.length / 2), () => response.destroy());
}

export const stall = ({ response }) => response.writeHead(200).flushHeaders();

export const answerWith =
  (code, body, headers = {}) =>
  ({ response }) =>
    response.writeHead(code, headers).end(typeof body === 'string' ? body : JSON.stringify(body));

export const statusOf = (code, message) => ({ kind: 'Status', apiVersion: 'v1', status: 'Failure', code, message });
