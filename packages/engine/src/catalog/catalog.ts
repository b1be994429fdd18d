/*
 * The catalog floor: what is published and declared, and a version made ready to run. It changes no row.
 */

import {
  BUILT_IN_SIGNALS,
  type Declarations,
  type Json,
  type JsonObject,
  type ModelDeclaration,
  type PipelineSettings,
  type SignalDeclaration,
  type Signature,
} from "@signalbox/model";
import type { Calendar } from "@signalbox/model/calendar";
import type { BatchRule, HostedForm, SignalUse } from "@signalbox/nodes";
import type { CatalogRow } from "../storage/tables.ts";

export interface PipelineEntry {
  id: string;
  name: string;
  description?: string;
  /** 0 if it was never published. */
  version: number;
  halted: boolean;
  archived: boolean;
  settings: PipelineSettings;
  /** Of the published version, as are `calls` and `webhooks`. */
  uses: (SignalUse & { node: string })[];
  /** The pipelines that it calls by a literal id. */
  calls: string[];
  /** Null if it has no Manual Start. An entry that the first release stored has none. */
  signature?: Signature | null;
  webhooks: { node: string; method: string; path: string }[];
  /** Left out if it has none. */
  forms?: (HostedForm & { node: string })[];
  /** The types of its nodes that call outside. Left out if it has none. */
  callers?: string[];
  /** The spans of versions, the published one too, that have a catching wait for a signal. */
  caught: { signal: string; from: number; to: number }[];
  /** The signals that a session of any version takes by its key. */
  sessionSignals: string[];
}

/** The pipelines that an emit of one signal has to consider. */
export interface Listeners {
  starters: { entry: PipelineEntry; nodes: string[]; session: boolean; batch?: BatchRule }[];
  sessions: PipelineEntry[];
  catchers: PipelineEntry[];
}

export interface EnvEntry {
  value: Json;
  setAt: number;
}

export interface CatalogItems {
  env: EnvEntry;
  calendar: Calendar;
  pipeline: PipelineEntry;
  signal: SignalDeclaration;
  model: ModelDeclaration;
}
export interface CatalogBody<Kind extends keyof CatalogItems = keyof CatalogItems> {
  kind: Kind;
  name: string;
  item: CatalogItems[Kind];
}

export interface WebhookTarget {
  pipeline: string;
  version: number;
  node: string;
}

export interface PublishedForm extends HostedForm, WebhookTarget {}

/** What pipelines are found by: a signal that they use, a pipeline that they call, or a path at which they are open. */
export type Tie = `${"signal" | "pipeline" | "webhook" | "form"} ${string}`;

function tiesOf({ uses, caught, sessionSignals, calls, archived, webhooks, forms = [] }: PipelineEntry): Tie[] {
  const signals = [...[...uses, ...caught].map(({ signal }) => signal), ...sessionSignals];
  return [
    ...signals.map((signal): Tie => `signal ${signal}`),
    ...calls.map((id): Tie => `pipeline ${id}`),
    ...(archived ? [] : webhooks.map(({ path }): Tie => `webhook ${path}`)),
    ...(archived ? [] : forms.map(({ path }): Tie => `form ${path}`)),
  ];
}

/** Undefined if none of these pipelines starts on the signal or waits for it. */
function listenersAmong(entries: PipelineEntry[], signal: string): Listeners | undefined {
  const takers = ({ archived, uses }: PipelineEntry) =>
    archived ? [] : uses.filter((use) => use.signal === signal && use.role !== "emit");
  const starters = entries.flatMap((entry) => {
    const triggers = takers(entry).filter(({ role }) => role === "start" || role === "session");
    const session = triggers.some(({ role }) => role === "session");
    return triggers[0] ? { entry, nodes: triggers.map(({ node }) => node), session, batch: triggers[0].batch } : [];
  });
  const sessions = entries.filter(({ sessionSignals }) => sessionSignals.includes(signal));
  const catchers = entries.filter(({ caught }) => caught.some((span) => span.signal === signal));
  const isHeard = sessions.length + catchers.length > 0 || entries.some((entry) => takers(entry).length > 0);
  return isHeard ? { starters, sessions, catchers } : undefined;
}

const formsOf = ({ id, version, archived, forms = [] }: PipelineEntry): PublishedForm[] =>
  archived ? [] : forms.map((form) => ({ ...form, pipeline: id, version }));

const NOBODY: Listeners = { starters: [], sessions: [], catchers: [] };

/** What is published and declared. It is small, so each instance keeps all of it, and follows it by revision. */
export class Catalog implements Declarations {
  revision = 0;
  readonly pipelines = new Map<string, PipelineEntry>();
  /** The same, as the checker asks for them. */
  readonly published = this.pipelines;
  readonly signals = new Map<string, SignalDeclaration>(BUILT_IN_SIGNALS);
  readonly models = new Map<string, ModelDeclaration>();
  readonly env = new Map<string, EnvEntry>();
  readonly calendars = new Map<string, Calendar>();
  /** The types of node that call outside in any pipeline that it has held. */
  readonly callers = new Set<string>();
  private envObject: JsonObject | undefined;
  private readonly known = new Map<string, Pick<CatalogBody, "kind" | "name"> | undefined>();
  /** The ids of the pipelines with each tie and, of a signal, its listeners once they have been asked for. */
  private readonly tied = new Map<Tie, { ids: Set<string>; listeners?: Listeners }>();

  apply(rows: CatalogRow[]): void {
    for (const row of rows.filter(({ revision }) => revision > this.revision)) {
      const before = this.known.get(row.id);
      if (row.body !== null) {
        const { kind, name, item }: CatalogBody = JSON.parse(row.body);
        this.known.set(row.id, { kind, name });
        if (kind === "pipeline") this.retie(item as PipelineEntry);
        this.itemsOf(kind).set(name, item);
        if (kind === "pipeline") for (const type of (item as PipelineEntry).callers ?? []) this.callers.add(type);
      } else {
        this.known.set(row.id, undefined);
        if (before) this.itemsOf(before.kind).delete(before.name);
      }
      this.revision = Math.max(this.revision, row.revision);
      this.envObject = undefined;
    }
  }

  /** Whether the store has this row, if only as a note that it was deleted. */
  hasRow(id: string): boolean {
    return this.known.has(id);
  }

  /** The environment as expressions read it. */
  get envValues(): JsonObject {
    this.envObject ??= Object.fromEntries([...this.env].map(([name, { value }]) => [name, value]));
    return this.envObject;
  }

  /** In order of id. */
  tiedTo(tie: Tie): PipelineEntry[] {
    return [...(this.tied.get(tie)?.ids ?? [])].sort().flatMap((id) => this.pipelines.get(id) ?? []);
  }

  listeners(signal: string): Listeners {
    const tied = this.tied.get(`signal ${signal}`);
    if (!tied) return NOBODY;
    tied.listeners ??= listenersAmong(this.tiedTo(`signal ${signal}`), signal) ?? NOBODY;
    return tied.listeners;
  }

  /** Whether any published pipeline starts on this signal or waits for it. */
  isHeard(signal: string): boolean {
    return this.listeners(signal) !== NOBODY;
  }

  webhook(method: string, path: string): WebhookTarget | undefined {
    const [entry] = this.tiedTo(`webhook ${path}`);
    const hook = entry?.webhooks.findLast((one) => one.method === method && one.path === path);
    return entry && hook && { pipeline: entry.id, version: entry.version, node: hook.node };
  }

  form(path: string): PublishedForm | undefined {
    return this.tiedTo(`form ${path}`)
      .flatMap(formsOf)
      .findLast((form) => form.path === path);
  }

  forms(): PublishedForm[] {
    return [...this.pipelines.values()].flatMap(formsOf);
  }

  private itemsOf(kind: keyof CatalogItems): Map<string, unknown> {
    return {
      pipeline: this.pipelines,
      signal: this.signals,
      model: this.models,
      env: this.env,
      calendar: this.calendars,
    }[kind];
  }

  private retie(entry: PipelineEntry): void {
    const before = this.pipelines.get(entry.id);
    const ties = new Set(tiesOf(entry));
    for (const tie of new Set([...(before ? tiesOf(before) : []), ...ties])) {
      const ids = this.tied.get(tie)?.ids ?? new Set();
      if (ties.has(tie)) ids.add(entry.id);
      else ids.delete(entry.id);
      if (ids.size > 0) this.tied.set(tie, { ids });
      else this.tied.delete(tie);
    }
  }
}
