import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** A self-signed certificate for the current test file. A server trusts it if `NODE_EXTRA_CA_CERTS` is its `file`. */
export function certificateForFile(...names: `${"DNS" | "IP"}:${string}`[]) {
  const folder = mkdtempSync(join(tmpdir(), "signalbox-tls-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  const request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -keyout key.pem -out cert.pem -addext";
  execFileSync("openssl", [...request.split(" "), `subjectAltName=${names.join(",")}`], { cwd: folder, stdio: "pipe" });
  const file = join(folder, "cert.pem");
  return { key: readFileSync(join(folder, "key.pem")), cert: readFileSync(file), file };
}
