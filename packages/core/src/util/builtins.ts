// Importing these as ES modules evaluates their lazy exports, which loads fetch, WebSocket and the root certificates.
export const http = process.getBuiltinModule('node:http');
export const https = process.getBuiltinModule('node:https');
export const net = process.getBuiltinModule('node:net');
export const fs = process.getBuiltinModule('node:fs');
