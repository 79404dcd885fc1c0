// For `node --import`. At exit it writes the longest time that the event loop was blocked, in seconds, to the file STALLS.
import { writeFileSync } from 'node:fs';
import { performance } from 'node:perf_hooks';
import { setInterval } from 'node:timers';

function readClocks() {
  const { user, system } = process.threadCpuUsage();
  return { stall: performance.now() / 1e3, cpuStall: (user + system) / 1e6 };
}

const longest = { stall: 0, cpuStall: 0 };
let before = readClocks();

function tick() {
  const now = readClocks();
  for (const clock of Object.keys(longest)) longest[clock] = Math.max(longest[clock], now[clock] - before[clock]);
  before = now;
}

setInterval(tick, 10).unref();
process.on('exit', () => {
  tick();
  writeFileSync(process.env.STALLS, JSON.stringify(longest));
});
