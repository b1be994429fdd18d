import { isIP } from "node:net";
import { setFlagsFromString } from "node:v8";
import { Command, InvalidArgumentError } from "commander";
import type { ServeRequest } from "../serve.ts";
import { databaseUrlOption, dataOption, optionOrVariable, toOrigin } from "./options.ts";

function toPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

/** A URL, or a host with a port, would match no call. Only an IPv6 address or range has a colon. */
function toHost(text: string): string {
  if (!text.includes(":") || isIP(text.replace(/^\[|\]$|\/\d+$/g, ""))) return text;
  throw new InvalidArgumentError("Give a name, an address or a range, with no scheme or port, such as 127.0.0.1.");
}

function addHosts(text: string, hosts: string[]): string[] {
  const added = text.split(/[\s,]+/).filter(Boolean);
  return [...hosts, ...added.map(toHost)];
}

export const serveCommand = new Command("serve")
  .description("run the engine, the API and the editor")
  .addOption(
    optionOrVariable("--port <port>", "the port to listen on; 0 picks a free one").default(4680).argParser(toPort),
  )
  .addOption(
    optionOrVariable("--host <address>", "the address to listen on; 0.0.0.0 is all of them").default("127.0.0.1"),
  )
  .addOption(dataOption())
  .addOption(databaseUrlOption())
  .addOption(optionOrVariable("--direct-database-url <url>", "the same database, bypassing a transaction pooler"))
  .addOption(
    optionOrVariable("--public-url <url>", "the address at which people and links reach the server").argParser(
      toOrigin,
    ),
  )
  .addOption(
    optionOrVariable("--allow-host <host>", "a private host that pipelines may call; repeat it, or use commas")
      .default([], "none")
      .argParser(addHosts),
  )
  .option("--paused", "serve reads and move nothing, as when you try out a restore")
  .addOption(
    optionOrVariable("--log-level <level>", "debug logs each API request")
      .choices(["debug", "info", "warn", "error"])
      .default("info"),
  )
  .addHelpText(
    "after",
    `
SIGNALBOX_TOKEN is the admin token, and SIGNALBOX_SECRET_KEY encrypts secrets and signs links.
The first start makes whichever is unset, and keeps it in the data folder.
SIGNALBOX_OIDC_ISSUER, SIGNALBOX_OIDC_CLIENT_ID and SIGNALBOX_OIDC_CLIENT_SECRET turn on single sign-on.
It admits those who were invited, and those at the domains in SIGNALBOX_OIDC_DOMAINS.

Examples:
  signalbox serve
  signalbox serve --host 0.0.0.0 --public-url https://signalbox.example.com`,
  )
  .action(async ({ allowHost, ...request }: Omit<ServeRequest, "allowHosts"> & { allowHost: string[] }) => {
    // With memory to spare, V8 would let the heap grow to four times what is in use before it collected again.
    setFlagsFromString("--heap-growing-percent=100");
    const { serve } = await import("../serve.ts");
    await serve({ ...request, allowHosts: allowHost });
  });
