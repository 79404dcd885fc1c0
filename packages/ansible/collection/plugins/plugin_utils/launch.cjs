// Run by `node -e`, also by a Node too old for the runtime. Its input is two lines: the runtime, and the request.
var [major, minor] = process.versions.node.split('.').map(Number);
var chunks = [];
process.stdin.on('data', (chunk) => chunks.push(chunk));
process.stdin.on('end', () => {
  if (major < 22 || (major === 22 && minor < 19)) {
    var msg = `perkind.core needs Node 22.19 or later, and found ${process.version}. Put a newer one first on PATH.`;
    return console.log(JSON.stringify({ failed: true, msg }));
  }
  var [fs, path, os, url] = ['fs', 'path', 'os', 'url'].map((name) => process.getBuiltinModule(name));
  var [runtime, request] = chunks.join('').split('\n');
  var { folder, files, isSealed } = JSON.parse(runtime);
  if (isSealed) request = unseal(Buffer.from(request, 'base64'));
  if (files) {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'perkind-'));
    process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
    for (var signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
    for (var [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), text);
    }
  }
  import(url.pathToFileURL(path.join(folder, 'runtime/module.mjs'))).then(({ serve }) => serve(request));
});

function unseal(sealed) {
  var key = Buffer.from(process.env.PERKIND_REQUEST_KEY, 'hex');
  delete process.env.PERKIND_REQUEST_KEY;
  var decipher = process.getBuiltinModule('crypto').createDecipheriv('aes-256-gcm', key, sealed.subarray(0, 12));
  decipher.setAuthTag(sealed.subarray(-16));
  return Buffer.concat([decipher.update(sealed.subarray(12, -16)), decipher.final()]).toString();
}
