import { command, eachObject, namespace } from './input.mjs';

// The floor: the fewest requests that do the work, with nothing checked and nothing reported.
const [fs, https] = ['fs', 'https'].map((name) => process.getBuiltinModule(name));
const { clusters, users } = JSON.parse(fs.readFileSync(process.env.KUBECONFIG, 'utf8'));
const agent = new https.Agent({ keepAlive: true, ca: fs.readFileSync(clusters[0].cluster['certificate-authority']) });
const headers = { Authorization: `Bearer ${users[0].user.token}`, 'Content-Type': 'application/apply-patch+yaml' };

const send = (method, path, body) =>
  new Promise((resolve, reject) => {
    const url = `${clusters[0].cluster.server}/api/v1/namespaces/${namespace}/configmaps${path}`;
    const request = https.request(url, { method, agent, headers }, (response) => {
      let text = '';
      response.setEncoding('utf8').on('data', (chunk) => (text += chunk));
      response.on('end', () => (response.statusCode < 300 ? resolve(JSON.parse(text)) : reject(new Error(text))));
    });
    request.on('error', reject).end(JSON.stringify(body));
  });

if (command === 'apply')
  await eachObject((object) => send('PATCH', `/${object.metadata.name}?fieldManager=bench`, object));
else {
  let [count, token] = [0, ''];
  do {
    const { items, metadata } = await send('GET', `?limit=500&continue=${token}`);
    count += items.filter((item) => item.data).length;
    token = metadata.continue;
  } while (token);
  console.log(count);
}
