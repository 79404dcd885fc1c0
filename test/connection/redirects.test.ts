import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { answer, askBoth, both, echo, leaf, listen, open, serveTls, writeKubeconfig } from './stand-ins.ts';

const user = { token: 'made-up', as: 'jane', 'client-certificate': leaf.certFile, 'client-key': leaf.keyFile };
const redirecting = (status, location, otherwise = echo) =>
  serveTls((request, response) =>
    request.url.startsWith('/who') ? response.writeHead(status, { location }).end() : otherwise(request, response),
  );
const withServer = (server) => writeKubeconfig({ server }, user);

test.each([301, 302, 303, 307, 308])('a %i on the same server is followed with the credentials', async (status) => {
  expect(await askBoth(withServer(await redirecting(status, '/moved')))).toEqual(
    both({ method: 'GET', authorization: 'Bearer made-up', as: 'jane', certificate: 'leaf' }),
  );
});

test('another server gets no credentials, though kubectl would give them', async () => {
  const { kubectl, ours } = await askBoth(withServer(await redirecting(302, `${await serveTls()}/moved`)));
  expect(ours).toEqual({ method: 'GET' });
  expect(kubectl).toMatchObject({ method: 'GET', certificate: 'leaf' });
});

test('nor can it send a request back to be made with them', async () => {
  const other = await serveTls((_, response) => response.writeHead(307, { location: `${server}/back` }).end());
  const server = await redirecting(307, other);
  expect(await (await open(withServer(server))).request('/who')).toEqual({ method: 'GET' });
});

test('a write keeps its body on a 307, and is never turned into a GET', async () => {
  const mirror = async (request, response) => answer(response, { method: request.method, body: await text(request) });
  const post = async (status) =>
    (await open(withServer(await redirecting(status, '/moved', mirror)))).request('/who', {
      method: 'POST',
      body: { a: 1 },
    });
  expect(await post(307)).toEqual({ method: 'POST', body: '{"a":1}' });
  await expect(post(302)).rejects.toMatchObject({
    mayHaveWritten: false,
    message: expect.stringContaining('into a GET'),
  });
});

test('a loop ends, and TLS is not left', async () => {
  expect(await askBoth(withServer(await redirecting(302, '/who')))).toEqual(both('refused'));
  const plain = await redirecting(307, `http://${await listen(createServer(echo))}`);
  await expect((await open(withServer(plain))).request('/who')).rejects.toThrow('not https');
});
