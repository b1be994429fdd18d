import { createHash } from "node:crypto";
import { Fault, isJsonObject, type Json, type JsonObject, jsonText, LIMITS, measureJson } from "@signalbox/model";
import type { CallResult } from "../../../call.ts";
import { withValueAt } from "../../../parts/edits.ts";
import { asText } from "../../../parts/schemas.ts";
import type { CallContext, CallSecrets } from "../../../server/executor.ts";
import type { HttpRequestConfig } from "../http-request.ts";
import { MORE_PAGES, type Paging } from "../paging.ts";
import { atPath, itemsOf, pagingFault, picked } from "./page-body.ts";
import { linkToKeep, nextInHeader, urlOfLink } from "./page-links.ts";
import { withParameter } from "./query.ts";
import type { FinalReply } from "./reply.ts";
import { urlOf } from "./request.ts";

/** How far the paging has come. It is stored with the call, so this is a stored format. */
type Place = {
  /** From 1. */
  number: number;
  /** What asks for this page: a link, a cursor or a number. */
  at?: Json;
  /** Of the items before this page: their number, and their size as JSON. */
  count: number;
  size: number;
  itemsAt?: string;
  /** The fingerprints of the page before, and of the last one whose number is a power of two. */
  seen: string[];
};

const isGiven = (value: Json | undefined): value is Json =>
  value !== undefined && value !== null && value !== "" && value !== false;

/** One page of a list: what to request, and what its reply means for the rest. */
export class Page {
  readonly request: HttpRequestConfig;
  private readonly first: URL;
  private readonly place: Place;
  private readonly secrets: CallSecrets;

  constructor(
    config: HttpRequestConfig,
    private readonly paging: Paging,
    { call, secrets }: CallContext,
  ) {
    this.first = urlOf(config);
    this.secrets = secrets;
    this.place = (call.input?.page as Place | undefined) ?? this.firstPlace(config);
    this.request = { ...config, ...this.changesTo(config) };
  }

  /** `outputs` are those of a request without paging. */
  async resultOf(reply: FinalReply, outputs: JsonObject & { body: Json }): Promise<CallResult> {
    try {
      return await this.read(reply, outputs);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      return { error: { code: error.code, message: error.message }, outputs };
    }
  }

  private firstPlace({ body }: HttpRequestConfig): Place {
    const { paging } = this;
    const place = { number: 1, count: 0, size: 0, seen: [] };
    if (paging.by === "link" || paging.by === "cursor") return place;
    const own = paging.in === "body" ? atPath(body, paging.param) : this.first.searchParams.get(paging.param);
    const usual = paging.by === "page" ? 1 : 0;
    return { ...place, at: paging.start ?? (/^\d+$/.test(String(own)) ? Number(own) : usual) };
  }

  private changesTo({ body = {} }: HttpRequestConfig): Partial<HttpRequestConfig> {
    const { paging, first } = this;
    const { at } = this.place;
    const isInBody = paging.by !== "link" && paging.in === "body";
    if (isInBody && !isJsonObject(body))
      throw new Fault("invalid-config", `Body must be an object, since paging puts "${paging.param}" into it.`);
    if (at === undefined) return {};
    if (isInBody) return { body: withValueAt(body as JsonObject, paging.param.split("."), at) };
    const url =
      paging.by === "link"
        ? urlOfLink(at as string, first, this.secrets)
        : withParameter(first, paging.param, asText(at));
    return { url: url.href, query: undefined };
  }

  private async read(reply: FinalReply, outputs: JsonObject & { body: Json }): Promise<CallResult> {
    const { paging, place } = this;
    const { number } = place;
    const { maxItems = Number.POSITIVE_INFINITY, maxPages } = paging;
    const { items: all, path } = itemsOf(outputs.body, paging.items ?? place.itemsAt, number);
    const items = await picked(
      all.length > maxItems - place.count ? all.slice(0, maxItems - place.count) : all,
      paging.pick,
    );
    const size = place.size + measureJson(items ?? []).size;
    if (!items || size > LIMITS.valueBytes) {
      const advice = "Keep fewer of their fields with Paging › Fields to keep, or ask for fewer items.";
      throw new Fault("value-too-large", `With page ${number} the items are larger than 16 MiB. ${advice}`);
    }
    const count = place.count + items.length;
    const at = this.nextIn(reply, outputs.body, all.length);
    const seen = this.seenWith(all, at);
    if (at === undefined || count >= maxItems) {
      const whole = { ...outputs, items, pages: number };
      return { outputs: number > 1 ? { ...whole, [MORE_PAGES]: null } : whole, logs: this.doubtsAbout(outputs.body) };
    }
    // A count ends at an empty page, which is no page of the list.
    if (number >= maxPages + (this.isCounted && !paging.more ? 1 : 0)) {
      const advice = "Raise Paging › Page limit, or set Stop after.";
      throw new Fault("too-many-pages", `The list has more than ${maxPages} pages. ${advice}`);
    }
    const next: Place = { number: number + 1, at, count, size, seen, ...(path !== undefined && { itemsAt: path }) };
    return { outputs: { status: reply.status, items, [MORE_PAGES]: next } };
  }

  private get isCounted(): boolean {
    return this.paging.by === "page" || this.paging.by === "offset";
  }

  /** What asks for the next page, if there is one. */
  private nextIn(reply: FinalReply, body: Json, found: number): Json | undefined {
    const { paging } = this;
    const { at, number } = this.place;
    const [, not, path] = /^(!?)(.+)$/.exec(paging.more ?? "") ?? [];
    const saysMore = path === undefined ? undefined : Boolean(atPath(body, path)) !== Boolean(not);
    if (saysMore === false) return undefined;
    if (paging.by === "page") return found > 0 || saysMore ? (at as number) + 1 : undefined;
    if (paging.by === "offset") {
      if (found > 0) return (at as number) + found;
      if (path === undefined || atPath(body, path) === undefined) return undefined;
      throw pagingFault(`Page ${number} says that there is more, but has no items.`);
    }
    const given = paging.next === undefined ? nextInHeader(reply) : atPath(body, paging.next);
    if (!isGiven(given)) {
      if (!saysMore) return undefined;
      const where = paging.next === undefined ? "no next link in its Link header" : `nothing at "${paging.next}"`;
      throw pagingFault(`Page ${number} says that there is more, but has ${where}.`);
    }
    const next = paging.by === "link" ? linkToKeep(asText(given), this.first, reply.url, this.secrets) : given;
    // That is how a feed says that it has nothing more for now.
    return found === 0 && next === at ? undefined : next;
  }

  /**
   * Notices pages that go round in a circle, of any length, by remembering only two of them (Brent's method). A cursor
   * alone would not tell, since some APIs keep one for the whole list.
   */
  private seenWith(items: Json[], next: Json | undefined): string[] {
    const { number, seen } = this.place;
    if (next === undefined) return seen;
    const hash = createHash("sha256").update(jsonText(items));
    if (!this.isCounted || items.length === 0) hash.update(asText(next));
    const fingerprint = hash.digest("base64url").slice(0, 16);
    if (seen.includes(fingerprint)) {
      const { paging } = this;
      const advice = paging.by === "link" ? "" : ` Check that the API takes the parameter "${paging.param}".`;
      throw new Fault("paging-loop", `Page ${number} repeats an earlier page, so the list would never end.${advice}`);
    }
    return [fingerprint, Number.isInteger(Math.log2(number)) ? fingerprint : (seen[1] as string)];
  }

  /** A slip in a path looks just like a list of one page. */
  private doubtsAbout(body: Json): string[] {
    const { paging } = this;
    const paths = ["next" in paging ? paging.next : undefined, paging.more?.replace(/^!/, "")];
    const missing = paths.filter((path) => this.place.number === 1 && path && atPath(body, path) === undefined);
    return missing.map((path) => `The first page has no "${path}", so it is taken to be the only one.`);
  }
}
