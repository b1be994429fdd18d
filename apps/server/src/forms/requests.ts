import { createHmac, type KeyObject } from "node:crypto";
import { isOwnId, type ListedRun, sentFormOf } from "@signalbox/engine";
import type { FormRequest } from "@signalbox/model/api";
import { listRuns, type PageRequest, readRows } from "@signalbox/store";
import { sameText } from "../access/same-text.ts";
import { deriveKey } from "../secrets/keys.ts";
import type { Services } from "../services.ts";

/** The runs that forms started, as their senders see them. */
export class Requests {
  private readonly key: KeyObject;

  constructor(private readonly services: Services) {
    this.key = deriveKey(services.secretKey, "requests");
  }

  /** Of the page on which the sender follows it. */
  pathOf(runId: string): string {
    return `/requests/${runId}-${createHmac("sha256", this.key).update(runId).digest("hex").slice(0, 32)}`;
  }

  async at(token: string): Promise<{ request: FormRequest; hasAccount: boolean } | undefined> {
    const [runId = ""] = token.split("-");
    if (!isOwnId(runId) || !sameText(`/requests/${token}`, this.pathOf(runId))) return undefined;
    const [row] = await readRows(this.services.store, "runs", [runId]);
    return row && { request: this.viewOf(row), hasAccount: sentFormOf(row)?.sender !== undefined };
  }

  async sentBy(sender: string, page: PageRequest) {
    const { rows, next } = await listRuns(this.services.store, { sender }, page);
    return { requests: rows.map((row) => this.viewOf(row)), next };
  }

  private viewOf(row: ListedRun): FormRequest {
    const { id, status, startedAt, endedAt } = row;
    return {
      title: sentFormOf(row)?.title ?? "",
      status,
      sentAt: new Date(startedAt).toISOString(),
      endedAt: endedAt === null ? null : new Date(endedAt).toISOString(),
      url: this.services.options.publicUrl + this.pathOf(id),
    };
  }
}
