import { type Changes, type Engine, ownerOf, type RunRow, StoreUnavailable, tallyIds } from "@signalbox/engine";
import { isLive } from "@signalbox/model";
import { Chance } from "./chance.ts";
import { COMMAND_MIX, COMMANDS, endCall, newEmit, resume, sendEmits, tolerate } from "./commands.ts";
import { Disk, type StoreKind } from "./disk.ts";
import { checkAgents } from "./invariants/agents.ts";
import { Broken, insist } from "./invariants/broken.ts";
import { checkKeysAreKept } from "./invariants/calls.ts";
import { checkChildrenAreCounted, checkChildrenAreWanted } from "./invariants/children.ts";
import { checkCounter } from "./invariants/counter.ts";
import { checkEffects } from "./invariants/effects.ts";
import { JobAudit } from "./invariants/jobs.ts";
import { checkJournal, readJournals } from "./invariants/journals.ts";
import { PaceAudit } from "./invariants/pace.ts";
import { checkPaging } from "./invariants/paging.ts";
import { checkReplay } from "./invariants/replay.ts";
import { expectRouting } from "./invariants/routing.ts";
import { checkCommit, checkNothingIsLeft, checkTallies, isHalfway } from "./invariants/rows.ts";
import { checkUndoing } from "./invariants/undo.ts";
import { checkVotes } from "./invariants/votes.ts";
import { Ledger } from "./ledger.ts";
import { Machine, MISHAPS, type Surroundings } from "./machine.ts";
import { moveAnyRun } from "./moves.ts";
import type { Situation } from "./situation.ts";
import { lendAHand } from "./workers.ts";
import type { World } from "./world.ts";

const PAST_EVERY_TIMEOUT = 100_000;
const PAST_EVERY_KEEP_FOR = 31 * 86_400_000;
/** Most faults show within a few steps, and a short history is cheaper to play and easier to read. */
const LENGTHS = [2, 2, 2, 3, 3, 3, 4, 4, 6, 14];
const MOST_ROUNDS = 2000;
const ROUNDS_WITH_RETRIES = 4;

const hasFailedAtACall = ({ status, body }: RunRow) => status === "failed" && /"(code|job)-failed"/.test(body);

/** One seed's story: commands, time and mishaps by chance, then time alone until all has ended, then the audit. */
export class History implements Situation {
  readonly chance: Chance;
  readonly disk: Disk;
  readonly ledger = new Ledger();
  readonly repeatable: (() => void)[] = [];
  machine!: Machine;
  publishing: Machine | undefined;
  commits = 0;
  crashes = 0;
  private readonly surroundings: Surroundings;
  private readonly pace = new PaceAudit();
  private readonly jobs = new JobAudit();
  private failure: unknown;
  private commitsToAMishap: number;

  constructor(
    readonly world: World,
    seed: number,
    kind: StoreKind,
    readonly log: (...parts: unknown[]) => void,
  ) {
    const chance = new Chance(seed);
    this.chance = chance;
    this.disk = new Disk(kind, world.published);
    this.commitsToAMishap = chance.pick([4, 8, 16, Number.POSITIVE_INFINITY]);
    this.surroundings = {
      disk: this.disk,
      chance,
      versions: chance.oneIn(16) ? undefined : world.versions,
      slow: chance.oneIn(4),
      rows: chance.pick([1, 2, 3, 200, 200, 200]),
      called: (call) => this.ledger.noteCall(call),
      mishap: () => {
        const mishap = chance.oneIn(this.commitsToAMishap) ? chance.pick(MISHAPS) : undefined;
        if (mishap) log("mishap:", mishap);
        return mishap;
      },
      committed: (changes) => this.committed(changes),
      onError: (error) => error instanceof StoreUnavailable || this.fail(error),
    };
  }

  get engine(): Engine {
    return this.machine.engine;
  }

  versionOf(pipeline: string): number {
    let version = 1;
    while (this.disk.row("versions", `${pipeline} ${version + 1}`)) version++;
    return version;
  }

  fail(error: unknown): void {
    this.failure ??= error;
  }

  /** Rejects with the first invariant that is broken. */
  async play(): Promise<void> {
    try {
      await this.boot();
      COMMANDS.start(this);
      for (let left = this.chance.pick(LENGTHS); left > 0; left--) await this.takeStep();
      if (!isHalfway(this)) checkTallies(this);
      await this.letAllEnd();
      const journals = await readJournals(this);
      for (const journal of journals.values()) {
        checkJournal(this, journal);
        checkVotes(this, journal);
        checkKeysAreKept(this, journal);
        checkUndoing(this, journal);
        checkAgents(this, journal);
        checkPaging(this, journal);
        await checkReplay(this, journal);
      }
      checkChildrenAreCounted(this);
      checkCounter(this, journals);
      checkEffects(this, journals);
      this.pace.check(this, journals);
      this.jobs.check(this, journals);
      checkTallies(this);
      checkNothingIsLeft(this, journals);
    } finally {
      await this.disk.dispose();
    }
  }

  private async boot(): Promise<void> {
    await this.disk.open();
    this.publishing = undefined;
    this.machine = new Machine(this.surroundings, this.crashes + 1);
    await this.engine.start();
  }

  private async takeStep(): Promise<void> {
    const { chance } = this;
    if (chance.oneIn(8)) return this.emitAlone();
    if (chance.oneIn(16)) return this.refuseMoveAlone();
    if (chance.oneIn(3)) this.jump();
    else if (chance.oneIn(6)) this.resetClock();
    if (chance.oneIn(2) && this.machine.fireTimers() && chance.oneIn(2)) await this.machine.runBatch();
    for (let left = chance.pick([1, 1, 2, 3, 4]); left > 0; left--) COMMANDS[chance.pick(COMMAND_MIX)](this);
    // Stopping early leaves work half done for the next commands to meet.
    await this.work(chance.pick([1, MOST_ROUNDS]), chance.oneIn(2));
    checkChildrenAreWanted(this);
  }

  /** With nothing else going on, the manual says exactly whom an emit reaches. */
  private async emitAlone(): Promise<void> {
    await this.work(MOST_ROUNDS, false);
    if (isHalfway(this)) return;
    const emit = newEmit(this, "");
    const check = expectRouting(this, emit);
    const sent = sendEmits(this, (id) => ({ ...emit, id, payload: { mark: id } }));
    const { commits } = this;
    await this.work(1, false);
    if (sent.results?.[0] && this.commits === commits + 1) sent.savedFor = check(sent.results[0]);
  }

  /** A move that is not told the new names finds every node gone. */
  private async refuseMoveAlone(): Promise<void> {
    await this.work(MOST_ROUNDS, true);
    const tables = ["runs", "frames", "waits", "calls", "pages", "journal", "saved", "tallies"] as const;
    // The first commit after the clock has gone back notes that, whatever else it does.
    const rowsOf = (table: (typeof tables)[number]) => this.disk.rows(table).filter(({ id }) => id !== tallyIds.idLead);
    const everything = () => JSON.stringify(tables.map(rowsOf));
    const [before, { crashes }] = [everything(), this];
    // A run that has been put off, or that a lost move still holds, goes on as soon as anything touches it.
    const isStalled = ({ dueAt, state }: RunRow) =>
      (dueAt !== null && !state?.includes(`"deadline":${dueAt}`)) || state?.includes('"hold":');
    // So does one whose deadline has passed while the timers rest after a failed commit.
    const isOverdue = ({ dueAt }: RunRow) => dueAt !== null && dueAt <= this.disk.now;
    if (isHalfway(this) || this.disk.rows("runs").some((run) => isStalled(run) || isOverdue(run))) return;
    let refusal: string | undefined;
    moveAnyRun(this, false)?.then(
      ({ fault }) => {
        refusal = fault?.code;
      },
      (error) => tolerate(this, error),
    );
    await this.work(MOST_ROUNDS, false);
    if (refusal && crashes === this.crashes)
      insist(everything() === before, "a refused move changes nothing", () => [before, everything()]);
  }

  /** To a deadline, to a millisecond either side of it, or anywhere. */
  private jump(): void {
    const { chance, disk } = this;
    const deadline = chance.oneIn(2) ? chance.any(disk.rows("waits"))?.dueAt : undefined;
    this.pass(deadline ? Math.max(deadline - disk.now + chance.between(-1, 1), 0) : chance.between(1, 20_000));
  }

  /** The clock may be set back at any time, by a little or by an hour, though not past a deadline, which would reopen it. */
  private resetClock(): void {
    const { disk, world } = this;
    const change = this.chance.oneIn(3) ? -3_600_000 : this.chance.between(-3, 3);
    const deadlines = [...this.ledger.deadlines, ...disk.rows("runs").map((run) => world.deadlineOf(run))];
    if (!deadlines.some((deadline) => disk.now + change < deadline && deadline <= disk.now)) this.pass(change);
  }

  private pass(milliseconds: number): void {
    this.disk.mirror.now += milliseconds;
    this.disk.elapsed += Math.max(milliseconds, 0);
    this.log("the time is", this.disk.now);
  }

  private async work(batches: number, withTimers: boolean): Promise<void> {
    for (let round = 0; round < batches; round++) {
      const worked = await this.machine.runBatch();
      if (this.failure) throw this.failure;
      if (this.machine.crashed) {
        this.crashes++;
        this.resetClock();
        await this.boot();
      } else if (!worked && !(withTimers && this.machine.fireTimers())) return this.jobs.checkPolls(this);
    }
    insist(batches < MOST_ROUNDS, "the engine comes to rest");
  }

  private async letAllEnd(): Promise<void> {
    const { disk } = this;
    this.commitsToAMishap *= 4;
    for (let round = 0; ; round++) {
      await this.work(MOST_ROUNDS, true);
      checkChildrenAreWanted(this);
      // Few histories are long enough for a call to fail and its run to be retried before this.
      if (round < ROUNDS_WITH_RETRIES && disk.rows("runs").some(hasFailedAtACall) && this.chance.oneIn(2)) {
        COMMANDS.retry(this);
        continue;
      }
      const live = disk.rows("runs").filter(({ status }) => isLive(status));
      const isOver = live.length === 0 && disk.rows("work").length === 0;
      if (isOver && !this.retryLate()) break;
      if (isOver) continue;
      insist(round < MOST_ROUNDS, "every run ends when time passes", () => [live, disk.rows("work")]);
      for (const { id, kind } of disk.rows("waits")) if (kind === "budget") resume(this, ownerOf(id));
      const replies = lendAHand(this);
      for (const reply of replies) reply.catch((error) => tolerate(this, error));
      if (this.machine.flights.size === 0 && (replies.length === 0 || this.chance.oneIn(2)))
        this.pass(PAST_EVERY_TIMEOUT);
      for (const flight of [...this.machine.flights]) endCall(this, flight);
    }
    this.commitsToAMishap = Number.POSITIVE_INFINITY;
    this.pass(PAST_EVERY_KEEP_FOR);
    await this.work(MOST_ROUNDS, true);
    if (disk.rows("runs").some(({ status }) => isLive(status))) await this.letAllEnd();
  }

  /** Most runs fail only once time passes, when the commands are over. Says whether it has retried one. */
  private retryLate(): boolean {
    const retries = this.disk.rows("runs").some(({ status }) => status === "failed") && this.chance.oneIn(4);
    if (retries) COMMANDS.retry(this);
    return retries;
  }

  private committed(changes: Changes): void {
    this.commits++;
    this.log("commit", changes);
    try {
      this.ledger.noteCommit(changes, this.disk.now);
      checkCommit(this, changes);
      this.pace.noteCommit(this, changes);
      this.jobs.noteCommit(this, changes);
    } catch (error) {
      // Thrown from here, the engine would take it for the store's.
      this.fail(error instanceof Broken ? error : new Error("A check failed.", { cause: error }));
    }
  }
}
