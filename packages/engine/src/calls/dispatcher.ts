import { LANES, type Lane } from "@signalbox/nodes";
import type { BatchLoop } from "../batch/loop.ts";
import { StoreUnavailable } from "../storage/store.ts";
import type { Alarm } from "../timers/alarm.ts";
import { type ClaimedCall, holdCall, LEASE_MILLISECONDS, recordResult } from "./call.ts";
import type { CallResult, CallRunner } from "./runner.ts";

interface Flight extends ClaimedCall {
  abort: AbortController;
  /** It has been out since the last renewal, and so needs the next. */
  lasting: boolean;
  /** It is over and holds no place in its lane, though its result may not be recorded yet. */
  over: boolean;
}

const RENEW_EVERY = LEASE_MILLISECONDS / 5;
const REPORT_AGAIN_AFTER = 1000;

/** The outside calls that this instance has claimed: it makes them, keeps their leases and reports their results. */
export class CallDispatcher {
  private readonly flights = new Map<string, Flight>();
  private readonly inFlight: Record<Lane, number> = { network: 0, code: 0 };
  private cancelRenewal: (() => void) | undefined;
  private stopped = false;

  constructor(
    private readonly runner: CallRunner | undefined,
    private readonly loop: BatchLoop,
    private readonly alarm: Alarm,
    private readonly hooks: { laneFreed(): void; onError(error: unknown): void },
  ) {}

  room(): Record<Lane, number> {
    const roomIn = (lane: Lane) =>
      this.runner && !this.stopped ? this.runner.capacity[lane] - this.inFlight[lane] : 0;
    return { network: roomIn("network"), code: roomIn("code") };
  }

  openLanes(): Lane[] {
    const room = this.room();
    return LANES.filter((lane) => room[lane] > 0);
  }

  dispatch(claimed: ClaimedCall): void {
    const { call, lane } = claimed;
    this.abort(call.id);
    const flight = { ...claimed, abort: new AbortController(), lasting: false, over: false };
    this.flights.set(call.id, flight);
    this.inFlight[lane]++;
    this.cancelRenewal ??= this.alarm.after(RENEW_EVERY, () => this.renew());
    if (this.stopped) return;
    this.runner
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
    await this.loop.submit(() => () => {}).catch(() => {});
    this.cancelRenewal?.();
    const flights = [...this.flights.values()];
    for (const { call } of flights) this.abort(call.id);
    await Promise.all(flights.map((flight) => this.hold(flight, false)));
  }

  private land(flight: Flight): void {
    if (this.flights.get(flight.call.id) === flight) this.flights.delete(flight.call.id);
    this.freePlace(flight);
  }

  private freePlace(flight: Flight): void {
    if (flight.over) return;
    flight.over = true;
    if (this.inFlight[flight.lane]-- === this.runner?.capacity[flight.lane]) this.hooks.laneFreed();
  }

  private report(flight: Flight, result: CallResult): void {
    if (flight.abort.signal.aborted) {
      result.release?.();
      return;
    }
    // Now, so that the commit which records this result can also claim the next call.
    this.freePlace(flight);
    const recorded = this.loop.submit((batch) => {
      recordResult(batch, flight, result);
      return () => {};
    });
    recorded.then(
      () => {
        result.release?.();
        this.land(flight);
      },
      (error: unknown) => {
        // The fence makes a repeat safe, even if the first report did get through.
        if (error instanceof StoreUnavailable && !this.stopped)
          this.alarm.after(REPORT_AGAIN_AFTER, () => this.report(flight, result));
        else {
          result.release?.();
          this.land(flight);
          this.hooks.onError(error);
        }
      },
    );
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
      const held = await this.loop.submit((batch) => {
        const stillHeld = holdCall(batch, flight, keep);
        return () => stillHeld;
      });
      if (!held && this.flights.get(flight.call.id) === flight) this.abort(flight.call.id);
    } catch (error) {
      if (!(error instanceof StoreUnavailable)) this.hooks.onError(error);
    }
  }
}
