import { setFlagsFromString } from "node:v8";
import { ApiError, Client } from "@signalbox/client";
import { Command } from "commander";
import { readDataFile } from "../startup/data-folder.ts";
import { EXIT, Failure } from "./failure.ts";
import { dataOption, optionOrVariable, toOrigin } from "./options.ts";

export interface ConnectionOptions {
  url?: string;
  token?: string;
  data: string;
  json?: boolean;
}

const DEFAULT_URL = "http://127.0.0.1:4680";

/** How often a request is sent again: for about a second, or for long enough that the server can restart. */
export const RETRIES = { brief: 3, patient: 8 };

/** A command that talks to a server. */
export function clientCommand(name: string): Command {
  const options = [
    optionOrVariable("--url <url>", "the server; left out, the one that runs on the data folder").argParser(toOrigin),
    optionOrVariable("--token <token>", "its token; prefer the variable, which other users cannot see"),
    dataOption(),
  ];
  const command = new Command(name).option("--json", "print the result as JSON");
  for (const option of options) command.addOption(option.helpGroup("Which server:"));
  return command.hook("preAction", () => {
    // fetch parses HTTP in WebAssembly. Optimising that takes longer than most commands do, and holds up the exit.
    setFlagsFromString("--liftoff-only");
  });
}

/** The token in the data folder goes only to the address that the same folder gives. */
export function findServer({ url, token, data }: ConnectionOptions): { url: string; token: string } {
  const local = readDataFile(data, "url");
  if (token?.trim()) {
    if (!/^[ -~]+$/.test(token.trim())) throw new Failure("The token holds a character that no token has.");
    return { url: url ?? local ?? DEFAULT_URL, token: token.trim() };
  }
  if (url && url.replace("//localhost:", "//127.0.0.1:") !== local) {
    throw new Failure(`There is no token for ${url}. Set SIGNALBOX_TOKEN.`, [], EXIT.notAllowed);
  }
  if (!local) {
    const advice =
      "Start one with `signalbox serve`, name its folder with --data, or set SIGNALBOX_URL and SIGNALBOX_TOKEN.";
    throw new Failure(`No server is running on the data folder ${data}.`, [advice], EXIT.unreachable);
  }
  return { url: local, token: localToken(data) };
}

export function localToken(data: string): string {
  const token = readDataFile(data, "token");
  if (token) return token;
  const advice = "If the server was started with SIGNALBOX_TOKEN, set that here too.";
  throw new Failure(`There is no token in the data folder ${data}.`, [advice], EXIT.notAllowed);
}

/** Follows no redirect, which would carry a secret's value to wherever it points. */
const fetchHere: typeof fetch = async (address, init) => {
  const response = await fetch(address, { ...init, redirect: "manual" });
  const target = response.status >= 300 && response.status < 400 && response.headers.get("location");
  const isPage = response.ok && response.headers.get("content-type")?.includes("html");
  if (!target && !isPage) return response;
  const { origin } = new URL(String(address));
  const detail = `${origin} ${target ? `redirects to ${target}` : "replies with a web page"}. Give the server's own address with --url.`;
  throw new ApiError({ status: response.status, code: "not-signalbox", detail });
};

export const connect = (options: ConnectionOptions, retries = RETRIES.brief): Client =>
  new Client({ ...findServer(options), retries, fetch: fetchHere });
