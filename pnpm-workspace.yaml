packages:
  - generator
  - packages/*
  - packages/kinds/*

# Generated packages name each other by plain version, so that they also install outside this workspace.
linkWorkspacePackages: true

# Tests and examples import any kind, with no list kept by hand.
publicHoistPattern:
  - '@perkind/*'

ignoredBuiltDependencies:
  - esbuild
