import { setImmediate } from "node:timers/promises";
import { isTaskId, ownerOf } from "@signalbox/engine";
import { type Actor, isCredentialName, isJsonObject } from "@signalbox/model";
import type { Scope } from "@signalbox/model/api";
import { jsonInPieces } from "../http/long-lists.ts";
import { createLinks, LINK_MAY_BEGIN, type Links } from "../links/signed-link.ts";
import { clearUpTo } from "../secrets/mask.ts";
import type { Services } from "../services.ts";
import { CallerCredentials } from "./caller-credentials.ts";

const HIDDEN = "[hidden]";

/** A reply that is about to be written. */
export interface Showing {
  reply: object;
  scopes: Scope[];
  /** Whether it can hold values that went through a run, as opposed to what authors wrote. */
  hasRunData: boolean;
  /** The run that the route is about, if it names one. */
  runId?: string;
}

/** The same rules for a text of one run that is shown piece by piece. */
export interface TextDiscretion {
  /** How much of a piece can be shown already. `before` is the end of what has been. */
  clearUpTo(before: string, piece: string): number;
  whole(text: string): Promise<string>;
}

/** Tokens for which this is the same are shown the same. */
export const viewOf = (scopes: Scope[]): string => `${scopes.includes("answer")} ${scopes.includes("edit")}`;

const hidingCredentials = (credentials: string[]) => (name: string, value: unknown) => {
  if (typeof value === "string") return credentials.reduce((text, one) => text.replaceAll(one, HIDDEN), value);
  if ((name !== "headers" && name !== "query") || !isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, isCredentialName(key) ? HIDDEN : one]));
};

/**
 * A right to read is no right to decide. Every reply of the API is written here, which leaves out what its reader
 * could act with: a wait's link unless they may answer that wait, a guest's personal link always, and a webhook caller's credentials unless they may
 * edit pipelines. What is stored stays as it is.
 */
export class Discretion {
  private readonly links: Links;
  private readonly credentials: CallerCredentials;

  constructor(private readonly services: Services) {
    this.links = createLinks({ secretKey: services.secretKey, publicUrl: services.options.publicUrl });
    this.credentials = new CallerCredentials(services.engine.read);
  }

  /** The reply as JSON. */
  write(showing: Showing): string | Promise<string> {
    const { reply, scopes, hasRunData } = showing;
    if (!scopes.includes("admin")) return this.writeForOthers(showing);
    return hasRunData ? this.withoutLinks(JSON.stringify(reply), scopes) : JSON.stringify(reply);
  }

  async ofText(runId: string, scopes: Scope[]): Promise<TextDiscretion> {
    const credentials = scopes.includes("edit") ? [] : await this.credentials.of(runId);
    const beforeCredential = clearUpTo(credentials);
    return {
      clearUpTo(before, piece) {
        const link = (before + piece).search(LINK_MAY_BEGIN);
        return Math.min(beforeCredential(piece), link < 0 ? piece.length : Math.max(link - before.length, 0));
      },
      whole: async (text) => JSON.parse(await this.write({ reply: { text }, scopes, hasRunData: true, runId })).text,
    };
  }

  /** The same for a reply with a long list. Other work has its turn between the pieces. */
  async writeInPieces(showing: Showing): Promise<Buffer> {
    const { reply, scopes } = showing;
    const credentials = await this.credentialsToHide(showing);
    const pieces: Buffer[] = [];
    for (const piece of jsonInPieces(reply, credentials && hidingCredentials(credentials))) {
      const isPlain = scopes.includes("admin") && !showing.hasRunData;
      pieces.push(Buffer.from(isPlain ? piece : await this.withoutLinks(piece, scopes)));
      await setImmediate();
    }
    return Buffer.concat(pieces);
  }

  withoutLinks(text: string, scopes: Scope[]): string | Promise<string> {
    const found = this.links.findIn(text);
    return found.size === 0 ? text : this.hideLinks(text, found, scopes);
  }

  private async hideLinks(text: string, found: Map<string, string>, scopes: Scope[]): Promise<string> {
    // One run can have thousands of links, and reading it takes in its output and its first waits.
    const testRuns = new Map<string, boolean | undefined>();
    const isTest = async (runId: string) => {
      if (!testRuns.has(runId)) testRuns.set(runId, (await this.services.engine.read.glance(runId))?.run.test);
      return testRuns.get(runId);
    };
    for (const [shown, id] of found) {
      if (isTaskId(id)) continue;
      // Whoever may edit may answer a test run.
      const mayAnswer = scopes.includes("answer") || (scopes.includes("edit") && (await isTest(ownerOf(id))));
      if (mayAnswer) found.delete(shown);
    }
    return found.size === 0 ? text : this.links.replaceIn(text, (shown) => (found.has(shown) ? HIDDEN : shown));
  }

  /** None, as opposed to an empty list, if the reader may see them all. */
  private async credentialsToHide({ reply, scopes, hasRunData, runId }: Showing): Promise<string[] | undefined> {
    if (!hasRunData || scopes.includes("edit") || scopes.includes("admin")) return undefined;
    const { by, items = [] } = reply as { by?: Actor; items?: { runId: string; title?: string }[] };
    const source = runId ?? (by?.kind === "run" ? by.name : undefined);
    // A title in the inbox can hold values of its run.
    const sources = new Set([source ?? [], ...items.map((item) => (item.title ? item.runId : []))].flat());
    return (await Promise.all([...sources].map((id) => this.credentials.of(id)))).flat();
  }

  private async writeForOthers(showing: Showing): Promise<string> {
    const credentials = await this.credentialsToHide(showing);
    let json = JSON.stringify(showing.reply);
    // A replacer is slow, and most replies need none.
    if (credentials && (credentials.length > 0 || /"(headers|query)":\{/.test(json)))
      json = JSON.stringify(showing.reply, hidingCredentials(credentials));
    return this.withoutLinks(json, showing.scopes);
  }
}
