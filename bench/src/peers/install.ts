import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/** Outside the workspace, so that no peer is a dependency of the project. */
export const PEERS_HOME = join(homedir(), ".cache", "signalbox-peers");

export const PEER_VERSIONS = {
  "@restatedev/restate-server": "1.7.12",
  "@restatedev/restate-sdk": "1.17.2",
  "@dbos-inc/dbos-sdk": "5.3.0",
};

export function installPeers(): void {
  mkdirSync(PEERS_HOME, { recursive: true });
  writeFileSync(
    join(PEERS_HOME, "package.json"),
    JSON.stringify({ private: true, type: "module", dependencies: PEER_VERSIONS }),
  );
  execFileSync("npm", ["install", "--ignore-scripts", "--prefix", PEERS_HOME], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  for (const name of ["restate-service.js", "dbos-service.js"])
    copyFileSync(new URL(name, import.meta.url), join(PEERS_HOME, name));
}
