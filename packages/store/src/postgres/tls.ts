import { existsSync, readFileSync } from "node:fs";
import { isIP } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { type ConnectionOptions, checkServerIdentity } from "node:tls";
import type { Host, Target } from "./url.ts";

/** Where Debian and Alpine, Red Hat, and macOS keep the authorities that they trust. */
const SYSTEM_ROOTS = ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];

/** The file that is named, or else the one that psql would find, if there is one. */
function read(named: string | undefined, usualName: string): Buffer | undefined {
  const folder =
    process.platform === "win32" ? join(process.env.APPDATA ?? "", "postgresql") : join(homedir(), ".postgresql");
  const file = named ?? join(folder, usualName);
  return named || existsSync(file) ? readFileSync(file) : undefined;
}

function readRoots({ sslrootcert }: Target): Buffer | undefined {
  if (sslrootcert !== "system") return read(sslrootcert, "root.crt");
  const file = process.env.SSL_CERT_FILE || SYSTEM_ROOTS.find(existsSync);
  return file ? readFileSync(file) : undefined;
}

/** The files are read for each connection, so a renewed certificate needs no restart. */
export function tlsOptions(target: Target, { name }: Host): ConnectionOptions {
  const { sslmode } = target;
  const ca = readRoots(target);
  if (!ca && sslmode === "verify-ca")
    throw new Error("sslmode=verify-ca needs the authority's certificate in sslrootcert");
  const cert = read(target.sslcert, "postgresql.crt");
  return {
    ca,
    crl: ca && read(target.sslcrl, "root.crl"),
    cert,
    key: cert && read(target.sslkey, "postgresql.key"),
    passphrase: target.sslpassword,
    minVersion: target.ssl_min_protocol_version,
    servername: isIP(name) ? undefined : name,
    // With no authority of the user's, verify-full trusts those that Node does.
    rejectUnauthorized: ca !== undefined || sslmode === "verify-full",
    checkServerIdentity: (_, certificate) =>
      sslmode === "verify-full" ? checkServerIdentity(name, certificate) : undefined,
  };
}
