import type { Cluster } from '../../../index.ts';
import type { Caches } from './caches.ts';
import type { EventRecorder } from '../status/events.ts';
import type { Reporting } from '../failures/failure-reports.ts';
import type { Settings } from '../settings.ts';
import type { Triggers } from '../queue/triggers.ts';

/** What the reconciles of one controller share. */
export interface Parts {
  cluster: Cluster;
  settings: Settings;
  caches: Caches;
  triggers: Triggers;
  events: EventRecorder;
  reporting?: Reporting | undefined;
}
