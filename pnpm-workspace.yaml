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
  # Gives packages/model hooks for regular expressions, long numbers and `$dynamicRef`, and makes `uniqueItems` linear.
  "@cfworker/json-schema@4.1.8": patches/@cfworker__json-schema@4.1.8.patch
