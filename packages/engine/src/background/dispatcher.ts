import type { CallResult, Lane } from "@signalbox/nodes";
import { type Call, type CallRoom, type Claim, kindOfLane, LEASE_MILLISECONDS } from "../state/call.ts";
import type { Command } from "../state/run-batch.ts";
import { holdCall, recordResult } from "../steps/calls.ts";
import { isMailId, recordMailResult } from "../steps/mail.ts";
import { StoreUnavailable } from "../storage/store.ts";
import type { Alarm } from "./alarm.ts";
import { CallCounts } from "./call-room.ts";

/** The server's side of outside calls. The engine has the rows, the leases and the retries' timers. */
export interface CallRunner {
  /** The most calls in flight on this instance for one pipeline. Others can always add some, up to as many again. */
  capacity: Record<Lane, number>;
  /** Gets ready for the calls of these types of node, so that the first ones are not late. It must not reject. */
  prepare?(types: ReadonlySet<string>): Promise<void>;
  /** Called after the commit. `signal` aborts on a cancel, on a lost lease and on shutdown. It must not reject. */
  run(call: Call, signal: AbortSignal): Promise<CallResult>;
}

interface Flight extends Claim {
  abort: AbortController;
  /** It has been out since the last renewal, and so needs the next. */
  lasting: boolean;
  /** It is over and holds no place in its lane, though its result may not be recorded yet. */
  over: boolean;
  /** Resolves once its result has been reported. */
  reported?: Promise<void>;
}

interface Hooks {
  submit<Reply>(command: Command<Reply>): Promise<Reply>;
  placeFreed(): void;
  onError(error: unknown): void;
}

const RENEW_EVERY = LEASE_MILLISECONDS / 5;
const REPORT_AGAIN_AFTER = 1000;
/** A query that is cut off is not repeated, so a stop waits this long for those that are under way. */
const LAST_QUERIES = 4000;

const isQuery = ({ lane }: Claim) => kindOfLane(lane) === "database";

/** The outside calls that this instance has claimed: it makes them, keeps their leases and reports their results. */
export class CallDispatcher {
  private readonly flights = new Map<string, Flight>();
  private readonly counts: CallCounts;
  private cancelRenewal: (() => void) | undefined;
  private stopped = false;

  constructor(
    private readonly runner: CallRunner | undefined,
    private readonly alarm: Alarm,
    private readonly hooks: Hooks,
  ) {
    this.counts = new CallCounts(runner?.capacity);
  }

  /** For one batch. What that takes counts here only once it is on disk. */
  room(): CallRoom {
    let own: CallCounts | undefined;
    return {
      roomIn: (lane) => (this.stopped ? 0 : (own ?? this.counts).roomIn(lane)),
      take: (claim) => {
        own ??= this.counts.copy();
        own.add(claim, 1);
      },
      isMaking: (id, fence) => this.flights.get(id)?.fence === fence,
    };
  }

  /** Those of the lanes that have room, the ones with the fewest calls in flight first. */
  withRoom(lanes: readonly string[]): string[] {
    const open = this.stopped ? [] : lanes.filter((lane) => this.counts.roomIn(lane) > 0);
    return open.sort((a, b) => this.counts.inFlight(a).calls - this.counts.inFlight(b).calls);
  }

  dispatch(claim: Claim): void {
    const { call } = claim;
    this.abort(call.id);
    const flight: Flight = { ...claim, abort: new AbortController(), lasting: false, over: false };
    this.flights.set(call.id, flight);
    this.counts.add(claim, 1);
    this.cancelRenewal ??= this.alarm.after(RENEW_EVERY, () => this.renew());
    if (this.stopped && !isQuery(claim)) return;
    flight.reported = this.runner
      ?.run(call, flight.abort.signal)
      .catch((error: unknown): CallResult => {
        this.hooks.onError(error);
        return { error: { code: "call-failed", message: "The call failed for a reason that the server's log gives." } };
      })
      .then((result) => this.report(flight, result));
  }

  abort(id: string): void {
    const flight = this.flights.get(id);
    if (!flight) return;
    this.land(flight);
    flight.abort.abort();
  }

  /** Aborts what is in flight and gives it back, so that another instance or the next start makes it at once. */
  async stop(): Promise<void> {
    this.stopped = true;
    // The batch that is under way may still claim some.
    await this.hooks.submit(() => () => {}).catch(() => {});
    await this.awaitQueries();
    this.cancelRenewal?.();
    const flights = [...this.flights.values()];
    for (const { call } of flights) this.abort(call.id);
    await Promise.all(flights.map((flight) => this.hold(flight, false)));
  }

  private async awaitQueries(): Promise<void> {
    const queries = [...this.flights.values()].filter(isQuery);
    if (queries.length === 0) return;
    let cancelTimer = () => {};
    const late = new Promise<void>((resolve) => (cancelTimer = this.alarm.after(LAST_QUERIES, resolve)));
    await Promise.race([Promise.all(queries.map(({ reported }) => reported)), late]);
    cancelTimer();
  }

  private land(flight: Flight): void {
    if (this.flights.get(flight.call.id) === flight) this.flights.delete(flight.call.id);
    this.freePlace(flight);
  }

  private freePlace(flight: Flight): void {
    if (flight.over) return;
    flight.over = true;
    this.counts.add(flight, -1);
    this.hooks.placeFreed();
  }

  private async report(flight: Flight, result: CallResult): Promise<void> {
    try {
      if (!flight.abort.signal.aborted) {
        // Now, so that the commit which records this result can also claim the next call.
        this.freePlace(flight);
        const record = isMailId(flight.call.id) ? recordMailResult : recordResult;
        await this.hooks.submit((read) => record(read, flight.call.id, flight.fence, result) ?? (() => {}));
      }
    } catch (error) {
      if (error instanceof StoreUnavailable && !this.stopped) {
        // The fence makes a repeat safe, even if the first report did get through.
        this.alarm.after(REPORT_AGAIN_AFTER, () => void this.report(flight, result));
        return;
      }
      this.hooks.onError(error);
    }
    result.release?.();
    this.land(flight);
  }

  private renew(): void {
    this.cancelRenewal = this.flights.size > 0 ? this.alarm.after(RENEW_EVERY, () => this.renew()) : undefined;
    for (const flight of this.flights.values()) {
      if (flight.lasting) void this.hold(flight, true);
      flight.lasting = true;
    }
  }

  private async hold(flight: Flight, keep: boolean): Promise<void> {
    try {
      const held = await this.hooks.submit((read) => {
        const change = holdCall(read, flight, keep);
        return (write) => {
          change?.(write);
          return change !== undefined;
        };
      });
      if (!held && this.flights.get(flight.call.id) === flight) this.abort(flight.call.id);
    } catch (error) {
      if (!(error instanceof StoreUnavailable)) this.hooks.onError(error);
    }
  }
}
