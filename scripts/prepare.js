// npm runs this before it packs the package, and when it installs it from a git URL.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

// pnpm runs it too, as a part of the very install that it starts.
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // These were meant for the package, not for the tools that build it.
  const foreign = /^npm_config_(global|location|prefix|dry_run|json|omit|production)$|^NODE_ENV$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !foreign.test(name)));
  // Standard output is left to npm, which prints the tarball's name there.
  const run = (command) => execSync(command, { env: { ...env, CI: "true" }, stdio: ["ignore", 2, 2] });
  // The build needs no compiled SQLite.
  run(`npx --yes ${packageManager} install --frozen-lockfile --ignore-scripts`);
  run(`npx --yes -p ${packageManager} -- turbo run build`);
}
