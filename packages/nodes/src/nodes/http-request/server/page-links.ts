// Links to the next page. One is stored between two calls, so it is kept without the secrets that it may repeat.
import LinkHeader from "http-link-header";
import type { CallSecrets } from "../../../server/executor.ts";
import { pagingFault } from "./page-body.ts";
import { type Parameter, withParameters } from "./query.ts";
import { withBytesEncoded } from "./redirects.ts";
import type { ReplyHead } from "./reply.ts";

/** A shorter value may only look like a secret. */
const TELLING_LENGTH = 16;

const stepsOf = (pathname: string): string[] => pathname.split(/(?=\/)/);

export function nextInHeader({ headers }: ReplyHead): string | undefined {
  try {
    const uri = LinkHeader.parse(headers.link?.join(", ") ?? "").rel("next")[0]?.uri;
    return uri && withBytesEncoded(uri);
  } catch {
    throw pagingFault("The reply's Link header cannot be read.");
  }
}

/**
 * `first` is the first page's URL, and `from` that of the page which has the link. The first's path may be a secret, so
 * the link's is kept as the number of steps back from that one's end, and the steps that follow.
 */
export function linkToKeep(link: string, first: URL, from: URL, secrets: CallSecrets): string {
  if (!URL.parse(link, from.href)) throw pagingFault("The link to the next page is not a URL.");
  const url = new URL(link, from);
  // A server behind a proxy often does not know that it is reached by HTTPS.
  if (first.protocol === "https:" && url.protocol === "http:") url.protocol = "https:";
  if (url.origin !== first.origin) {
    const other = `${url.protocol}//${url.host}`;
    throw pagingFault(`The next page is at ${other}. Pages are only read from ${first.origin}, where the first was.`);
  }
  const isSecret = ([name, value]: Parameter) =>
    secrets.surelyAppearsIn(value) && (value.length >= TELLING_LENGTH || first.searchParams.get(name) === value);
  const { pathname, search } = withParameters(url, [], isSecret);
  const [own, firsts] = [stepsOf(pathname), stepsOf(first.pathname)];
  const shared = [...firsts, undefined].findIndex((step, index) => step === undefined || step !== own[index]);
  return `${firsts.length - shared}${own.slice(shared).join("")}${search || "?"}`;
}

/** The URL for a link that was kept, with the first page's secret parameters. */
export function urlOfLink(kept: string, first: URL, secrets: CallSecrets): URL {
  const [, back, steps, search] = /^(\d*)([^?]*)(.*)$/.exec(kept) as string[];
  const pathname =
    stepsOf(first.pathname)
      .slice(0, -Number(back) || undefined)
      .join("") + steps;
  // Set piece by piece, since a path that begins with two slashes would be read as another host.
  const url = Object.assign(new URL(first), { pathname, search });
  const lacking = ([name, value]: Parameter) => secrets.surelyAppearsIn(value) && !url.searchParams.has(name);
  return withParameters(url, [...first.searchParams].filter(lacking));
}
