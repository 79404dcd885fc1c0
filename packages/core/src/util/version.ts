import manifest from '../../package.json' with { type: 'json' };

/** Bundling writes it in, so it is right wherever a bundle is copied to. */
export const VERSION: string = manifest.version;
