import { readFileSync } from 'node:fs';

// Every program takes: apply NAMESPACE FILE, or list NAMESPACE. They are JavaScript, so that none pays for stripping types.
export const [command, namespace, file] = process.argv.slice(2);

/** Works on the file's objects, 16 at a time. */
export async function eachObject(work) {
  const queue = JSON.parse(readFileSync(file, 'utf8')).items.values();
  const drain = async () => {
    for (const object of queue) await work({ ...object, metadata: { ...object.metadata, namespace } });
  };
  await Promise.all(Array.from({ length: 16 }, drain));
}
