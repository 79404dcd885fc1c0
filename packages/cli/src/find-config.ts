const DEFAULT_CONFIGS = ['json', 'yaml', 'yml'].map((extension) => `perkind.config.${extension}`);

export const findConfig = ({ config }: { config?: string }): string | undefined =>
  config ?? DEFAULT_CONFIGS.find((name) => process.getBuiltinModule('node:fs').existsSync(name));
