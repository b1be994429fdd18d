packages:
  - apps/*
  - packages/*
  - bench
engineStrict: true
# Otherwise parallel turbo tasks can each start an install.
verifyDepsBeforeRun: false
onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
