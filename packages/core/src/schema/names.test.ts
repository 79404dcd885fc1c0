import { expect, test } from 'vitest';
import { snakeCase, snakeNames } from './names.ts';

test.each(
  Object.entries({
    hostIPC: 'host_ipc',
    clusterIPs: 'cluster_ips',
    podCIDRs: 'pod_cidrs',
    targetWWNs: 'target_wwns',
    nonResourceURLs: 'non_resource_urls',
    openAPIV3Schema: 'open_api_v3_schema',
    IPv6: 'ipv6',
    dns01: 'dns01',
    BaseURL: 'base_url',
    from: 'from',
    default: 'default',
    already_snake: 'already_snake',
    'x-kubernetes-listType': 'x-kubernetes-listType',
    'tls.caCert': 'tls.caCert',
    $ref: '$ref',
  }),
)('%s is %s', (wire, snake) => expect(snakeCase(wire)).toBe(snake));

test('siblings that would collide keep their spelling', () => {
  expect(snakeNames(['proxyURL', 'proxyUrl', 'retryCount', 'retry_count', 'BaseURL'])).toEqual({
    renamed: { BaseURL: 'base_url' },
    collisions: [
      ['proxyURL', 'proxyUrl'],
      ['retryCount', 'retry_count'],
    ],
  });
});
