import { dirname } from 'node:path';
import { ConfigError, type Cluster, type KubernetesObject } from '@perkind/core';
import type { Casing } from '@perkind/core/spec';
import { readConfig } from '../config.ts';
import { Dependencies } from '../install/dependencies.ts';
import { CORE } from '../install/output-packages.ts';
import { GeneratedFolder } from '../output/folder.ts';
import { checkCluster } from './cluster/check-cluster.ts';
import { checkCode } from './code/check-code.ts';
import { findOutputs } from './code/output.ts';
import { checkManifests } from './manifests.ts';
import { CheckReport, type Finding, type Unchecked } from './report.ts';
import { readUpgradeTarget } from './target.ts';

export interface CheckOptions {
  /** The project is the folder that it is in. With none, it is the current one. */
  configFile: string | undefined;
  manifests: { objects: KubernetesObject[]; casing: Casing; modules: string[] } | undefined;
  cluster: Cluster | undefined;
  warn: (text: string) => void;
  onProgress: ((text: string) => void) | undefined;
}

export interface UpgradeCheck {
  target: string;
  breaking: boolean;
  /** Whether nothing is unchecked. Only then is the lack of findings an all-clear. */
  complete: boolean;
  findings: Finding[];
  checked: string[];
  unchecked: Unchecked[];
}

/** What breaks for this project if the cluster moves to a version, a spec or newer CRDs. It changes nothing. */
export async function checkUpgrade(given: string, options: CheckOptions): Promise<UpgradeCheck> {
  const { configFile, manifests, cluster, warn, onProgress } = options;
  const root = configFile ? dirname(configFile) : '.';
  const config = configFile ? await readConfig(configFile) : {};
  const outputs = findOutputs(root, config);
  const usesPackages = outputs.length > 0 || new Dependencies(root).find(CORE) !== undefined;
  if (!usesPackages && !manifests && !cluster)
    throw new ConfigError(
      'There is nothing to check: run this in a project with generated packages, or add -f or --cluster',
    );
  const pins = outputs.flatMap((path) => new GeneratedFolder(path, '.perkind.json').pins);
  const target = await readUpgradeTarget(given, pins, warn);

  const report = new CheckReport();
  onProgress?.('Checking the code');
  const code = { root, config, modules: manifests?.modules ?? [] };
  for (const path of outputs)
    await report.attempt('the code', () => Promise.resolve(checkCode(path, code, target, report)));
  if (usesPackages && !outputs.length)
    report.unchecked.push({
      what: 'the code',
      reason: 'its generated packages were not found; give --config, with a file that names `out`',
    });
  if (manifests) await checkManifests(manifests.objects, manifests.casing, target, report);
  onProgress?.('Checking the cluster');
  if (cluster) await checkCluster(cluster, target, report);

  const { findings, checked, unchecked } = report;
  return {
    target: target.name,
    breaking: findings.some(({ breaking }) => breaking),
    complete: !unchecked.length,
    findings,
    checked,
    unchecked,
  };
}
