import { Deployment } from '@perkind/deployment';
import { ControllerRevision } from '@perkind/controller-revision';
import { CustomResourceDefinition } from '@perkind/custom-resource-definition';
import { expect, test } from 'vitest';
import { toSnake, toWire } from './casing.ts';

test('map keys, falsy values and unknown fields survive, and the input is untouched', () => {
  const labels = () => JSON.parse('{"appName":"x","__proto__":"y","app_name":""}');
  const make = (names) => ({
    metadata: { labels: labels() },
    spec: {
      [names[0]]: 0,
      paused: false,
      selector: { [names[1]]: labels() },
      strategy: null,
      notKnown: { innerKey: 1 },
    },
  });
  const wire = make(['minReadySeconds', 'matchLabels']);
  const text = JSON.stringify(wire);
  expect(JSON.stringify(toSnake(Deployment, wire))).toBe(JSON.stringify(make(['min_ready_seconds', 'match_labels'])));
  expect(JSON.stringify(toWire(Deployment, toSnake(Deployment, wire)))).toBe(text);
  expect(JSON.stringify(wire)).toBe(text);
});

test('a free-form value is untouched', () => {
  const revision = { data: { apiVersion: 'v1', inner_key: [{ camelKey: 1 }] } };
  expect([toSnake(ControllerRevision, revision), toWire(ControllerRevision, revision)]).toEqual([revision, revision]);
});

test('the values of a map are converted, through unions and recursion, and its keys are not', () => {
  const crd = (schemaName, minLength) => ({
    spec: {
      versions: [
        { schema: { [schemaName]: { properties: { minLength: { items: [{ items: { [minLength]: 1 } }] } } } } },
      ],
    },
  });
  expect(toSnake(CustomResourceDefinition, crd('openAPIV3Schema', 'minLength'))).toEqual(
    crd('open_api_v3_schema', 'min_length'),
  );
});

test('toWire takes either spelling of a field, but not both', () => {
  expect(toWire(Deployment, { api_version: 'v1', spec: { minReadySeconds: 1 } })).toEqual({
    apiVersion: 'v1',
    spec: { minReadySeconds: 1 },
  });
  expect(() => toWire(Deployment, { spec: { minReadySeconds: 1, min_ready_seconds: 1 } })).toThrow(
    'spec.min_ready_seconds: is also given as "minReadySeconds"',
  );
});

test('a descriptor of a later format asks for an upgrade', () => {
  expect(() => toWire({ ...Deployment, format: 2 }, {})).toThrow('upgrade @perkind/core');
});
