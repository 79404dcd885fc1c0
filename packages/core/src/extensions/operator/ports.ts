/** Of the probes and the metrics. */
export const MONITOR_PORT = 8080;
export const WEBHOOK_PORT = 9443;
/** Where the Service takes requests for the webhooks. */
export const SERVICE_PORT = 443;
