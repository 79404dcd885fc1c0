/** What is still held, on the heap and in buffers beside it. Needs --expose-gc. */
export function heapMegabytes() {
  // Buffers are freed in the background, which the second collection waits for.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return ((heapUsed + arrayBuffers) / 2 ** 20).toFixed(1);
}
