import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import { StoreRefused } from "../sql-store.ts";

/*
 * Reads a URL as psql does: "Database Connection Control Functions" in PostgreSQL's manual. The driver's own reading,
 * even in its mode for libpq, takes one host only, knows no `allow` or `system`, and lets `prefer` fail without TLS.
 */

/** The parameters that are honoured, each with the variable that gives it if the URL does not. */
const VARIABLES = {
  host: "PGHOST",
  hostaddr: "PGHOSTADDR",
  port: "PGPORT",
  dbname: "PGDATABASE",
  user: "PGUSER",
  password: "PGPASSWORD",
  options: "PGOPTIONS",
  application_name: "PGAPPNAME",
  connect_timeout: "PGCONNECT_TIMEOUT",
  target_session_attrs: "PGTARGETSESSIONATTRS",
  load_balance_hosts: "PGLOADBALANCEHOSTS",
  channel_binding: "PGCHANNELBINDING",
  gssencmode: "PGGSSENCMODE",
  sslmode: "PGSSLMODE",
  sslnegotiation: "PGSSLNEGOTIATION",
  sslrootcert: "PGSSLROOTCERT",
  sslcrl: "PGSSLCRL",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslpassword: undefined,
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
};
type Parameters = { [Name in keyof typeof VARIABLES]?: string };

/** These only tune what Signalbox settles itself. */
const IGNORED =
  /^(keepalives(_idle|_interval|_count)?|tcp_user_timeout|client_encoding|sslcompression|sslsni|fallback_application_name)$/;

const URL_PARTS = /^postgres(?:ql)?:\/\/(?:([^:/]*)(?::([^/]*))?@)?([^/?]*)(?:\/([^?]*))?(?:\?(.*))?$/s;
const HOST_AND_PORT = /^(?:\[(.+)\]|([^:]*))(?::(\d*))?$/;
/** Where the usual builds of PostgreSQL put their sockets. */
const SOCKET_FOLDERS = ["/var/run/postgresql", "/tmp"];

// No message repeats the URL, as it may hold a password.
function unreadable(): never {
  throw new StoreRefused("The database URL cannot be read. Percent-encode its password: / is %2F, and % is %25.");
}

function decode(text = ""): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return unreadable();
  }
}

function parametersIn(url: string): Parameters {
  const parts = URL_PARTS.exec(url);
  if (!parts)
    throw new StoreRefused("The database URL must have the form postgres://USER:PASSWORD@HOST:PORT/DATABASE.");
  const [, user, password, authority = "", dbname, query = ""] = parts;
  const hosts = authority.split(",").map((host) => HOST_AND_PORT.exec(host) ?? unreadable());
  const given: Record<string, string> = {
    user: decode(user),
    password: decode(password),
    host: hosts.map(([, address, name]) => decode(address ?? name)).join(),
    port: hosts.map(([, , , port]) => port).join(),
    dbname: decode(dbname),
  };
  for (const pair of query.split("&").filter(Boolean)) {
    const [name = "", value = ""] = pair.split(/=(.*)/s, 2).map(decode);
    if (name === "ssl" && value === "true") given.sslmode = "require";
    else if (Object.hasOwn(VARIABLES, name)) given[name] = value;
    else if (!IGNORED.test(name))
      throw new StoreRefused(
        `The database URL has the parameter "${name}", which Signalbox does not know. Correct or remove it.`,
      );
  }
  return given;
}

function choice<const Choice extends string>(
  given: Parameters,
  name: keyof Parameters,
  choices: [Choice, ...Choice[]],
): Choice {
  const value = (given[name] ?? choices[0]) as Choice;
  if (choices.includes(value)) return value;
  throw new StoreRefused(`The database's ${name} cannot be "${value}". It may be: ${choices.join(", ")}.`);
}

export interface Host {
  /** The name that its certificate must have. */
  name: string;
  /** A name or address to connect to, or the folder of a socket. */
  address: string;
  port: number;
}

function hostsOf({ host = "", hostaddr = "", port = "" }: Parameters): Host[] {
  const [names, addresses, ports] = [host.split(","), hostaddr.split(","), port.split(",")];
  const length = Math.max(names.length, addresses.length);
  if ((ports.length > 1 && ports.length !== length) || (host && hostaddr && names.length !== addresses.length)) {
    throw new StoreRefused("The database's lists of hosts, addresses and ports differ in length.");
  }
  return Array.from({ length }, (_, index) => {
    const port = Number(ports[ports.length > 1 ? index : 0] || 5432);
    if (!Number.isInteger(port) || port < 1 || port > 65_535)
      throw new StoreRefused("The database's port must be a number from 1 to 65535.");
    const local = () => SOCKET_FOLDERS.find((folder) => existsSync(`${folder}/.s.PGSQL.${port}`)) ?? "localhost";
    const address = addresses[index] || names[index] || local();
    return { name: names[index] || address, address, port };
  });
}

function sslmodeOf(given: Parameters) {
  if (given.sslrootcert === "system") {
    if ((given.sslmode ?? "verify-full") === "verify-full") return "verify-full";
    throw new StoreRefused(
      "sslrootcert=system needs sslmode=verify-full, since anyone can get a certificate from a public authority.",
    );
  }
  const mode = choice(given, "sslmode", ["prefer", "disable", "allow", "require", "verify-ca", "verify-full"]);
  if (given.sslnegotiation === "direct" && ["disable", "allow", "prefer"].includes(mode)) {
    throw new StoreRefused("sslnegotiation=direct needs sslmode=require, verify-ca or verify-full.");
  }
  return mode;
}

/** All that a URL and the environment say about how to connect. */
export function readUrl(url: string, environment = process.env) {
  const inUrl = parametersIn(url);
  const given: Parameters = {};
  for (const [name, variable] of Object.entries(VARIABLES) as [keyof Parameters, string | undefined][]) {
    given[name] = inUrl[name] || (variable && environment[variable]) || undefined;
  }
  if (!/^\d+$/.test(given.connect_timeout ?? "0"))
    throw new StoreRefused("The database's connect_timeout must be a whole number of seconds.");
  return {
    ...given,
    user: given.user ?? userInfo().username,
    hosts: hostsOf(given),
    sslmode: sslmodeOf(given),
    sslnegotiation: choice(given, "sslnegotiation", ["postgres", "direct"]),
    ssl_min_protocol_version: choice(given, "ssl_min_protocol_version", ["TLSv1.2", "TLSv1.3", "TLSv1.1", "TLSv1"]),
    channel_binding: choice(given, "channel_binding", ["prefer", "disable", "require"]),
    gssencmode: choice(given, "gssencmode", ["disable", "prefer"]),
    load_balance_hosts: choice(given, "load_balance_hosts", ["disable", "random"]),
    // Signalbox writes, so it has no use for those that ask for a standby.
    target_session_attrs: choice(given, "target_session_attrs", ["any", "read-write", "primary"]),
  };
}

export type Target = ReturnType<typeof readUrl>;
