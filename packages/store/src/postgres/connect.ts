import pg from "pg";
import { CONNECT } from "./limits.ts";
import { tlsOptions } from "./tls.ts";
import type { Host, Target } from "./url.ts";

const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** Whether the first try, and any second, uses TLS. The other modes always do. */
const TRIES: Record<string, boolean[]> = { disable: [false], allow: [false, true], prefer: [true, false] };
/** The SQLSTATE with which pg_hba.conf turns a connection away, perhaps for having or lacking TLS. */
const NOT_ADMITTED = "28000";
const NO_TLS = "The server does not support SSL connections";

const UNFIT = {
  "read-write": { when: "current_setting('transaction_read_only') = 'on'", message: "the server is read-only" },
  primary: { when: "pg_is_in_recovery()", message: "the server is a standby" },
};

/** The milliseconds that each host is given. */
export const patienceOf = (target: Target): number => Number(target.connect_timeout) * 1000 || CONNECT;

/** The driver binds the channel if it can. This ends the connection, before any password is sent, if it cannot. */
function insistOnChannelBinding({ connection }: pg.Client, tls: boolean): void {
  let bound = false;
  const refuse = () => connection.stream.destroy(new Error("channel_binding=require needs TLS and a SCRAM password"));
  connection.on("authenticationCleartextPassword", refuse);
  connection.on("authenticationMD5Password", refuse);
  connection.on(
    "authenticationSASL",
    ({ mechanisms }) => (tls && mechanisms.includes("SCRAM-SHA-256-PLUS")) || refuse(),
  );
  connection.on("authenticationSASLFinal", () => (bound = true));
  connection.on("authenticationOk", () => bound || refuse());
}

async function tryOnce(target: Target, host: Host, tls: boolean, deadline: AbortSignal): Promise<pg.Client> {
  const client = new pg.Client({
    host: host.address,
    port: host.port,
    user: target.user,
    password: target.password,
    database: target.dbname,
    options: target.options,
    application_name: target.application_name ?? "signalbox",
    ssl: tls && tlsOptions(target, host),
    sslnegotiation: tls ? target.sslnegotiation : "postgres",
    enableChannelBinding: tls && target.channel_binding !== "disable",
    pipeline: true,
    keepAlive: true,
    types,
  });
  // A lost connection also fails the statements that are sent on it, and is reported there.
  client.on("error", () => {});
  if (target.channel_binding === "require") insistOnChannelBinding(client, tls);
  const giveUp = () => client.connection.stream.destroy(new Error(`no answer in ${patienceOf(target) / 1000} s`));
  deadline.addEventListener("abort", giveUp);
  try {
    await client.connect();
    const { errored } = client.connection.stream;
    if (errored) throw errored;
    const unfit = target.target_session_attrs !== "any" && UNFIT[target.target_session_attrs];
    if (unfit && (await client.query(`select where ${unfit.when}`)).rowCount) throw new Error(unfit.message);
    return client;
  } catch (error) {
    client.connection.stream.destroy();
    throw error;
  } finally {
    deadline.removeEventListener("abort", giveUp);
  }
}

/** A host that is away, is starting or has refused the password is never tried again in plain text. */
function isAboutTls(error: NodeJS.ErrnoException): boolean {
  if (error instanceof pg.DatabaseError) return error.code === NOT_ADMITTED;
  return error.message === NO_TLS || /SSL|TLS|CERT|SIGNATURE/.test(error.code ?? "");
}

/** Tries the hosts in turn, as psql does. If none serves, the error says why for each. */
export async function connect(target: Target): Promise<pg.Client> {
  const hosts = [...target.hosts];
  const failures: string[] = [];
  while (hosts.length > 0) {
    const next = target.load_balance_hosts === "random" ? Math.floor(Math.random() * hosts.length) : 0;
    const [host] = hosts.splice(next, 1) as [Host];
    const deadline = AbortSignal.timeout(patienceOf(target));
    const tries = host.address.startsWith("/") ? [false] : (TRIES[target.sslmode] ?? [true]);
    for (const tls of tries) {
      try {
        return await tryOnce(target, host, tls, deadline);
      } catch (thrown) {
        const error = thrown as NodeJS.ErrnoException;
        // A name with several addresses fails with a code and no message.
        const cause = error.message || error.code;
        if (cause !== NO_TLS || tries.length === 1)
          failures.push(target.hosts.length > 1 ? `${host.name}:${host.port}: ${cause}` : `${cause}`);
        if (!isAboutTls(error)) break;
      }
    }
  }
  throw new Error([...new Set(failures)].join("; "));
}
