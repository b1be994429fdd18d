import { setMaxListeners } from "node:events";
import type { RequestListener } from "node:http";
import { Engine } from "@signalbox/engine";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { openPostgresStore, openSqliteStore } from "@signalbox/store";
import { AttemptLimiter } from "./access/attempt-limiter.ts";
import { Gate } from "./access/gate.ts";
import { singleSignOnSettings } from "./accounts/single-sign-on/settings.ts";
import { createListener } from "./app.ts";
import { createCallRunner } from "./calls/call-runner.ts";
import { createConnections } from "./connections/connections.ts";
import { Connectors } from "./connectors/connectors.ts";
import { Documents } from "./documents.ts";
import { createLinks } from "./links/signed-link.ts";
import { mailAccountIn, ServerMail } from "./mail/server-mail.ts";
import { keepRetention } from "./operations/retention/keeper.ts";
import type { ServeOptions, Services } from "./services.ts";
import { announceUrl, credential, prepareDataFolder } from "./startup/data-folder.ts";
import { recognizeDatabase } from "./startup/first-start.ts";
import { listen } from "./startup/listen.ts";
import { createLog } from "./startup/log.ts";
import { closeServer, stopOnSignals } from "./startup/shutdown.ts";
import { LiveTurns } from "./streams/live-turns.ts";
import { VERSION } from "./version.ts";

export type ServeRequest = Omit<ServeOptions, "publicUrl"> & { publicUrl?: string; logLevel: string };

const SHORTEST_SAFE_CREDENTIAL = 16;

/** Runs the server until the process is told to stop. */
export async function serve({ logLevel, ...request }: ServeRequest): Promise<void> {
  process.umask(0o077);
  const log = await createLog(logLevel);
  const onError = (error: unknown) => log.error({ err: error }, "Work in the background failed");
  process.on("unhandledRejection", onError);

  const { data, databaseUrl } = request;
  const singleSignOn = singleSignOnSettings(process.env);
  const mailAccount = mailAccountIn(process.env);
  prepareDataFolder(data);
  const store = await (databaseUrl
    ? openPostgresStore({ url: databaseUrl, directUrl: request.directDatabaseUrl, onError })
    : openSqliteStore({ folder: data }));
  const [token, secretKey] = [credential(data, "token"), credential(data, "secretKey")];
  if (Math.min(token.length, secretKey.length) < SHORTEST_SAFE_CREDENTIAL) {
    log.warn(
      "SIGNALBOX_TOKEN or SIGNALBOX_SECRET_KEY is short enough to be guessed. Use 32 random characters or more.",
    );
  }

  // The port comes first: links need it, and a server that cannot have it should have run nothing.
  const { server, url } = await listen(request.port, request.host);
  const early: Parameters<RequestListener>[] = [];
  server.on("request", (...exchange) => early.push(exchange));

  const options = { ...request, singleSignOn, publicUrl: request.publicUrl ?? url };
  const documents = new Documents(store, () => engine);
  const mail = mailAccount && new ServerMail(mailAccount, secretKey, () => engine, log);
  const liveTurns = new LiveTurns(store.peers);
  const connections = createConnections({ documents, secretKey, allowHosts: options.allowHosts });
  const connectors = new Connectors({ documents, secretKey }, () => engine);
  const env = async () => (await engine.catalog()).envValues;
  const calls = createCallRunner({ connections, connectors, documents, liveTurns, mail, options, secretKey, log }, env);
  const { linkTo } = createLinks({ secretKey, publicUrl: options.publicUrl });
  const urlOf = (taskId: string, guest: boolean) => (guest ? linkTo(taskId) : `${options.publicUrl}/tasks/${taskId}`);
  const post = { urlOf, mails: mail !== undefined };
  const engine: Engine = new Engine({
    store,
    nodes: NODE_DEFINITIONS,
    calls,
    linkTo,
    post,
    onError,
    paused: options.paused,
  });
  const stopper = new AbortController();
  setMaxListeners(0, stopper.signal);
  const services: Services = {
    engine,
    store,
    documents,
    connections,
    connectors,
    liveTurns,
    mail,
    options,
    secretKey,
    log,
    guesses: new AttemptLimiter(),
    stopping: stopper.signal,
  };
  await engine.start();
  const gate = new Gate(services, token, await recognizeDatabase(services));
  if (options.paused) log.warn("The server is paused: no timer, call, schedule or retention runs, and no run changes");
  else void keepRetention(services);

  const retractUrl = announceUrl(data, url, log);
  stopOnSignals(log, async () => {
    stopper.abort();
    retractUrl();
    await closeServer(server, () => connections.access.stop().then(() => engine.stop()));
    await Promise.all([calls.close(), store.close()]);
  });

  const listener = createListener(services, gate);
  server.removeAllListeners("request").on("request", listener);
  for (const exchange of early.splice(0)) listener(...exchange);

  log.info(`Signalbox ${VERSION} is listening on ${url} with its data in ${databaseUrl ? "PostgreSQL" : data}`);
  // A log is kept and a screen is shared, so the link holds a pass that soon expires, and not the token.
  const link = `${options.publicUrl}/?token=${gate.passes.issue("link", gate.tokens.admin)}`;
  log
    .child({}, { level: "info" })
    .info(`Open ${link} to sign in within 15 minutes; \`signalbox link\` prints a lasting link`);
}
