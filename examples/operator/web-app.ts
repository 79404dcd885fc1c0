// The API. In v1 a WebApp has one port; v2 has several, and resources.
import { defineKind, field } from '@perkind/core/crd';
import { Pod } from '@perkind/pod';
import { z } from 'zod';

const image = field.rule(z.string().max(255), "self.contains(':')", 'must have a tag or a digest');
const replicas = z.int32().min(0).default(1);
const port = z.int32().min(1).max(65535);
const namedPort = z.object({ name: z.string().max(15), port });

export const status = z.object({
  observedGeneration: z.int().optional(),
  conditions: field.conditions().optional(),
});
export const specV1 = z.object({ image, replicas, port: port.optional() });
const specV2 = z.object({
  image,
  replicas,
  ports: field.keyedList(z.array(namedPort).max(10), 'name').optional().describe('With a port, it gets a Service.'),
  resources: field.embed(Pod, 'ResourceRequirements').optional(),
});

export const WebApp = defineKind({
  group: 'example.com',
  kind: 'WebApp',
  versions: {
    v1: {
      spec: specV1,
      status,
      toStorage: ({ spec: { port, ...spec }, status }) => ({
        spec: { ...spec, ports: port ? [{ name: 'http', port }] : undefined },
        status,
      }),
      fromStorage: ({ spec: { image, replicas, ports }, status }) => ({
        spec: { image, replicas, port: ports?.find(({ name }) => name === 'http')?.port },
        status,
      }),
    },
    v2: {
      spec: specV2,
      status,
      storage: true,
      columns: [{ name: 'Ready', jsonPath: '.status.conditions[?(@.type=="Ready")].status' }],
    },
  },
});
