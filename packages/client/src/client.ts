import type {
  AnswerResult,
  DecisionResult,
  EmitResult,
  GivenDecision,
  Json,
  JsonObject,
  PipelineFile,
  Run,
  StreamEvent,
} from "@signalbox/model";
import type { Me, MoveResult, MoveTotals, Reply, RouteKey, Sent } from "@signalbox/model/api";
import { NOTHING_MOVED, withMovePage } from "@signalbox/model/move-preview";
import { ApiError } from "./api-error.ts";
import { type ChangeListener, followChanges } from "./changes.ts";
import type {
  AnswerOf,
  AnyPipelines,
  AnySignals,
  Emit,
  EmitArguments,
  ItemOf,
  ListKey,
  RequestArguments,
  RunOf,
  StartArguments,
  StartOptions,
} from "./request-types.ts";
import { followRun, type StreamOptions } from "./stream.ts";
import { type ClientOptions, type Exchange, send } from "./transport.ts";
import { type JobHandler, Worker, type WorkOptions } from "./worker.ts";

interface UntypedOptions extends Pick<Exchange, "headers" | "body" | "signal" | "keepalive"> {
  params?: Record<string, string | number>;
  query?: Record<string, unknown>;
}

/** `crypto.randomUUID` is missing from pages served over plain HTTP. */
const randomId = (): string => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");

/** Within the minute after which proxies commonly give up on a reply. */
const LONGEST_HOLD_MS = 50_000;
const holdFor = (wait: number) => ({ wait: Math.min(Math.ceil(wait), LONGEST_HOLD_MS) || undefined });

const ROWS_IN_A_REQUEST = 500;

/** An address drops or climbs out of a segment that is empty, `.` or `..`, and would reach another route. */
function segmentOf(name: string, value: string | number = ""): string {
  if (!/^\.{0,2}$/.test(`${value}`)) return encodeURIComponent(value);
  const detail = value === "" ? `The ${name} is empty.` : `The ${name} cannot be "${value}".`;
  throw new ApiError({ status: 400, code: "invalid-field", detail });
}

function pathOf(template: string, { params, query = {} }: UntypedOptions): string {
  const path = template.replace(/:(\w+)/g, (_, name: string) => segmentOf(name, params?.[name]));
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return given.length === 0
    ? path
    : `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** A list of numbers beside the items, as the overview has, is a scale. */
const isListOfItems = (field: unknown) => Array.isArray(field) && typeof field[0] !== "number";

/** Talks to a Signalbox server. `request` and `list` reach every route; the other methods shorten the usual ones. */
export class Client<Signals = AnySignals, Pipelines = AnyPipelines> {
  readonly #options: ClientOptions;

  constructor(options: ClientOptions = {}) {
    this.#options = options;
  }

  async #send<Result>(key: RouteKey, options: UntypedOptions, repeatable = false): Promise<Result> {
    const [method, template] = key.split(" ") as [string, string];
    const { headers, body, signal, keepalive } = options;
    // A conditional save that is repeated would be refused as stale by its own first try.
    const replaces = method === "PUT" && !headers?.["if-match"] && !headers?.["if-none-match"];
    repeatable ||= method === "GET" || replaces || Boolean(headers?.["idempotency-key"]);
    const exchange = { method, path: pathOf(template, options), headers, body, signal, keepalive, repeatable };
    return send(this.#options, exchange) as Promise<Result>;
  }

  /** `request("GET /api/runs/:id/file", { params: { id } })` */
  request<Key extends RouteKey>(key: Key, ...[options]: RequestArguments<Key>): Promise<Reply<Key>> {
    return this.#send(key, (options ?? {}) as UntypedOptions);
  }

  /** The items of a list, page after page. */
  async *each<Key extends ListKey>(key: Key, ...[given]: RequestArguments<Key>): AsyncGenerator<ItemOf<Key>> {
    const options = (given ?? {}) as UntypedOptions;
    let query: Record<string, unknown> = { ...options.query, limit: options.query?.limit ?? 1000 };
    for (;;) {
      const page = await this.#send<{ next: string | null }>(key, { ...options, query });
      yield* Object.values(page).find(isListOfItems) as unknown as ItemOf<Key>[];
      if (page.next === null) return;
      query = { ...query, cursor: page.next };
    }
  }

  /** All the items of a list. */
  async list<Key extends ListKey>(key: Key, ...options: RequestArguments<Key>): Promise<ItemOf<Key>[]> {
    const items: ItemOf<Key>[] = [];
    for await (const item of this.each(key, ...options)) items.push(item);
    return items;
  }

  /** Without an `id` it gets one, so that a retry cannot emit twice. Such a retry's outcome is `duplicate`. */
  emit<Name extends keyof Signals & string>(
    signal: Name,
    ...[fields]: EmitArguments<Signals[Name]>
  ): Promise<EmitResult> {
    return this.#send("POST /api/emit", { body: { signal, ...fields, id: fields?.id ?? randomId() } }, true);
  }

  /** All or nothing. */
  emitAll(emits: Emit<Signals>[]): Promise<EmitResult[]> {
    // Ids with one beginning are cheaper to make, and lie together in the server's index.
    const list = randomId();
    const body = emits.map((emit, index) => ({ ...emit, id: emit.id ?? `${list}-${index}` }));
    return this.#send("POST /api/emit", { body }, true);
  }

  start<Id extends keyof Pipelines & string>(
    pipeline: Id,
    ...[options]: StartArguments<Pipelines[Id]>
  ): Promise<RunOf<Pipelines[Id]>>;
  async start(
    pipeline: string,
    { idempotencyKey = randomId(), wait = 0, ...body }: StartOptions = {},
  ): Promise<unknown> {
    const deadline = Date.now() + wait;
    // A header holds only ASCII.
    const headers = { "idempotency-key": idempotencyKey.replace(/[^ -~]+/g, encodeURIComponent) };
    const options = { params: { id: pipeline }, query: holdFor(wait), headers, body };
    const run = await this.#send<Run>("POST /api/pipelines/:id/runs", options);
    return run.endedAt || wait <= LONGEST_HOLD_MS
      ? run
      : this.run(run.runId, { wait: Math.max(deadline - Date.now(), 0) });
  }

  /** With `wait`, once the run has ended or that many milliseconds have passed. It may be days, or `Infinity`. */
  async run(id: string, { wait = 0, signal }: { wait?: number; signal?: AbortSignal } = {}): Promise<Run> {
    const deadline = Date.now() + wait;
    let left = wait;
    for (;;) {
      const run = await this.request("GET /api/runs/:id", { params: { id }, query: holdFor(left), signal });
      left = deadline - Date.now();
      if (run.endedAt || !(wait > 0 && left > 0)) return run;
    }
  }

  /** The text of the run's Agents as it comes, from the first turn until the run ends. It outlasts a lost connection. */
  stream(id: string, options: StreamOptions = {}): AsyncGenerator<StreamEvent> {
    return followRun(this.#options, pathOf("/api/runs/:id/stream", { params: { id } }), options);
  }

  /** Never sent twice, since a second answer could end the run's next wait. */
  answer<Name extends keyof Signals & string>(id: string, answer: AnswerOf<Name, Signals[Name]>): Promise<AnswerResult>;
  /** A budget's `resume`, or a name that is known only at run time, such as a wait's `answerWith`. */
  answer<Name extends string>(
    id: string,
    answer: AnswerOf<Name & (string extends Name ? unknown : "resume"), unknown>,
  ): Promise<AnswerResult>;
  answer(id: string, answer: object): Promise<AnswerResult> {
    return this.#send("POST /api/runs/:id/signal", { params: { id }, body: answer });
  }

  /** As the person who is signed in. It is safe to send again, since only a task's first decision is recorded. */
  decide(taskId: string, decision: GivenDecision): Promise<DecisionResult> {
    return this.#send("POST /api/tasks/:id/decision", { params: { id: taskId }, body: decision }, true);
  }

  /** Hands a task on, and gives the id of the one that `to` then has. */
  reassign(taskId: string, to: string): Promise<{ id: string }> {
    return this.#send("POST /api/tasks/:id/reassign", { params: { id: taskId }, body: { to } }, true);
  }

  cancel(id: string, options: { force?: boolean } = {}): Promise<Run> {
    return this.#send("POST /api/runs/:id/cancel", { params: { id }, body: options }, true);
  }

  /** Undoes what a failed run has done, in place of retrying it. */
  undo(id: string): Promise<Run> {
    return this.#send("POST /api/runs/:id/undo", { params: { id } }, false);
  }

  /** Moves all of a pipeline's live and failed runs that fit the filters to another version, or with `dryRun` says what that would do. */
  async move(
    pipeline: string,
    options: Omit<Sent<"POST /api/bulk/move", "body">, "pipeline" | "cursor"> = {},
  ): Promise<MoveTotals> {
    let totals = NOTHING_MOVED;
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const page: MoveResult = await this.request("POST /api/bulk/move", { body: { ...options, pipeline, cursor } });
      totals = withMovePage(totals, page);
      cursor = page.next;
    }
    return totals;
  }

  /** A failed run goes on as if its failed node had given these outputs. */
  skip(id: string, options: Sent<"POST /api/runs/:id/skip", "body"> = {}): Promise<Run> {
    return this.request("POST /api/runs/:id/skip", { params: { id }, body: options });
  }

  /** Sets some variables of a live or failed run, and gives them all. */
  async setVariables(id: string, values: JsonObject): Promise<JsonObject> {
    return (await this.request("PATCH /api/runs/:id/vars", { params: { id }, body: values })).vars;
  }

  /**
   * With `version`, the run moves to that version first. With `restart`, a child that cannot go on starts anew, though it
   * may repeat what it had done.
   */
  retry(id: string, options: Sent<"POST /api/runs/:id/retry", "body"> = {}): Promise<Run> {
    return this.request("POST /api/runs/:id/retry", { params: { id }, body: options });
  }

  /** With `ifRevision`, it fails with status 412 unless the draft is at that revision; 0 means that there is none. */
  saveDraft(
    id: string,
    file: PipelineFile,
    ifRevision?: number,
    options: Pick<Exchange, "signal" | "keepalive"> = {},
  ): Promise<Reply<"PUT /api/pipelines/:id">> {
    const headers = ifRevision === 0 ? { "if-none-match": "*" } : { "if-match": etagOf(ifRevision) };
    return this.request("PUT /api/pipelines/:id", { params: { id }, headers, body: file, ...options });
  }

  /** It fails with the code `breaks-others` if another pipeline or a live run would get a problem, unless forced. */
  publish(id: string, ifRevision?: number, query: { force?: boolean } = {}): Promise<{ id: string; version: number }> {
    return this.request("POST /api/pipelines/:id/publish", {
      params: { id },
      query,
      headers: { "if-match": etagOf(ifRevision) },
    });
  }

  /** Adds a connector, or changes it. What is left out stays as it is. An `ifRevision` of 0 means that it must be new. */
  setConnector(
    name: string,
    change: Sent<"PUT /api/connectors/:name", "body">,
    { dryRun, ifRevision }: { dryRun?: boolean; ifRevision?: number } = {},
  ): Promise<Reply<"PUT /api/connectors/:name">> {
    const headers = { "if-match": etagOf(ifRevision) };
    return this.request("PUT /api/connectors/:name", { params: { name }, query: { dryRun }, headers, body: change });
  }

  /** Sets any number of a table's rows, 500 at a time. If it fails halfway, it is safe to call again. */
  async setRows(table: string, rows: readonly { key: string; value: unknown }[]): Promise<void> {
    for (let from = 0; from < rows.length; ) {
      const part: unknown[] = [];
      for (let size = 0; from < rows.length && part.length < ROWS_IN_A_REQUEST && size < 2 ** 20; from++) {
        const { key, value } = rows[from] as (typeof rows)[number];
        part.push({ key, value });
        size += JSON.stringify([key, value]).length;
      }
      await this.#send("POST /api/tables/:table", { params: { table }, body: { rows: part } }, true);
    }
  }

  /** Runs `handler` for each job on a queue, until the worker that it returns is stopped. It needs the scope `work`. */
  work<Input = Json>(queue: string, handler: JobHandler<Input>, options: WorkOptions = {}): Worker {
    return new Worker(this.#options, pathOf("/api/queues/:queue/take", { params: { queue } }), handler, options);
  }

  /** Gives the browser the editor's cookie. */
  signIn(token: string): Promise<Me> {
    return this.#send("POST /api/sign-in", { headers: { authorization: `Bearer ${token}` } });
  }

  /** Reports what changes on the server, until the function that it returns is called. */
  subscribe(listener: ChangeListener): () => void {
    const subscription = new AbortController();
    void followChanges(this.#options, listener, subscription.signal);
    return () => subscription.abort();
  }
}

const etagOf = (revision: number | undefined) => (revision === undefined ? undefined : `"${revision}"`);
