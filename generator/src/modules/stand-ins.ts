// A module of kinds imports core and generated packages, which the run that reads it may be about to write.
import { registerHooks, type ResolveFnOutput } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { Kind } from '@perkind/core';
import { descriptorLiteral } from '../emit/descriptor.ts';
import { toIdentifier } from '../emit/symbols.ts';
import { installedPath } from '../installation.ts';

/** The packages that a run of `generate` gives. */
export interface StandIns {
  scope: string;
  /** The URL of the earlier output, which may be out of date, with a slash at its end. */
  output: string | undefined;
  /** By what a module imports: `@perkind/pod/v1`. */
  kinds: Map<string, Kind>;
}

const OWN_CORE = pathToFileURL(installedPath('packages/core/')).href;

const isCore = (specifier: string) => /^@perkind\/core(\/|$)/.test(specifier);

function moduleOf(kind: Kind): ResolveFnOutput {
  const source = `export const ${toIdentifier(kind.kind)} = ${descriptorLiteral(kind)};`;
  return { url: `data:text/javascript,${encodeURIComponent(source)}`, shortCircuit: true };
}

/** For the rest of this thread, a package that is missing or lies in the earlier output is replaced by its stand-in. */
export function resolveToStandIns(moduleUrl: string, standIns: StandIns | undefined): void {
  const isInOutput = (url: string) => standIns?.output !== undefined && url.startsWith(standIns.output);
  registerHooks({
    resolve(specifier, context, nextResolve) {
      const resolveFrom = (parentURL: string) => nextResolve(specifier, { ...context, parentURL });
      function findStandIn(): ResolveFnOutput | undefined {
        if (isCore(specifier)) return resolveFrom(`${OWN_CORE}package.json`);
        const kind = standIns?.kinds.get(specifier);
        return kind && moduleOf(kind);
      }

      try {
        const installed = nextResolve(specifier, context);
        return (isInOutput(installed.url) ? findStandIn() : undefined) ?? installed;
      } catch (error) {
        const standIn = findStandIn();
        if (standIn) return standIn;
        // Core's peers, such as Zod, are the project's.
        if (context.parentURL?.startsWith(OWN_CORE)) return resolveFrom(moduleUrl);
        if (!standIns || !specifier.startsWith(`${standIns.scope}/`)) throw error;
        throw new Error(
          `it imports ${specifier}, which is not installed, and is not among the kinds of the other sources. Add its source with --spec or --crd, and see that --include has it`,
          { cause: error },
        );
      }
    },
  });
}
