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
patchedDependencies:
  # Lets packages/model choose the engine for regular expressions, and makes `uniqueItems` linear.
  "@cfworker/json-schema@4.1.8": patches/@cfworker__json-schema@4.1.8.patch
