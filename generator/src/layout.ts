/** `flat` has every package side by side, core included. `workspace` has kinds under `kinds/`, and brings its own core. */
export type Layout = 'flat' | 'workspace';

export const packageFolder = (name: string, layout: Layout): string =>
  layout === 'workspace' ? `kinds/${name}` : name;
