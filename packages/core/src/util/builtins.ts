// Importing these as ES modules evaluates their lazy exports, which loads fetch, WebSocket and the root certificates.
export const net = process.getBuiltinModule('node:net');
export const fs = process.getBuiltinModule('node:fs');

/** Milliseconds on a clock that never jumps. The first use of `performance` loads nine modules. */
export const steadyNow = (): number => process.uptime() * 1000;

// These take longer to load than all of core, and a program that never connects does not need them.
export const loadHttp = () => process.getBuiltinModule('node:http');
export const loadHttps = () => process.getBuiltinModule('node:https');
export const loadTls = () => process.getBuiltinModule('node:tls');
