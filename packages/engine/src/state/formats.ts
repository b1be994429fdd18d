/*
 * The state floor: what is stored for a run, how it is loaded and saved, and how an older form is read.
 *
 * This file is the stored format. A field may be added, if leaving it out means what it should. Any other change needs
 * a new `STATE_VERSION` and a step in `upgrade.ts`.
 */
import type {
  Actor,
  Duration,
  EndStatus,
  Json,
  JsonObject,
  Pace,
  QuestionOutcome,
  RunError,
  RunMove,
} from "@signalbox/model";
import type { JobTerms, Subscription } from "@signalbox/nodes";

export const STATE_VERSION = 2;

/** An object as it is stored. Its large fields are null here, and stand in `blobs` under the ids given. */
export type Packed = [fields: JsonObject, blobs?: BlobIds];
/** For each field, its blob or, if the field is an object that only wraps large values, theirs. */
export interface BlobIds {
  [field: string]: string | BlobIds;
}

/** What the API shows of a run. */
export interface RunBody {
  key?: string;
  waitKey?: string;
  metadata?: JsonObject;
  tags?: JsonObject;
  /** `{output}` */
  output?: Packed;
  error?: RunError;
  /** What a Respond node said. */
  response?: Packed;
  /** The form that started it, and the address of the person who sent that. */
  form?: { title: string; sender?: string };
  /** The id of its idempotency key in `seen`. */
  startMark?: string;
  /** It ended before it had called, emitted or started anything, so starting it anew repeats nothing. */
  harmless?: boolean;
  /** It has itself only read, asked people, been refused or awaited children, and was stopped or turned down or left the rest to those. */
  noEffect?: boolean;
  /**
   * It has changed something at a node that has no Undo branch. Noted only for a run that another has started. While only
   * failed calls may have, these are their keys, since a retry may yet send them in a version that has the branch.
   */
  irreversible?: true | readonly string[];
  /** Its Undo branches are running; they have run, and it cannot be retried. */
  undoing?: boolean;
  undone?: boolean;
  /** It began to undo for the sake of children that were live, and none of its own Undo branches has been needed. */
  ranNoUndo?: boolean;
  /** It had failed when a run above it began to undo. A retry would go on with what that run takes back. */
  undoneByCaller?: boolean;
  called?: Called;
  /** It is a tool call, or a tool call waits for it. */
  underAgent?: boolean;
  /** It has started a run in order to wait for it. */
  calls?: boolean;
  /** How many of the runs that it has called for its own work are live, or have left something behind. */
  childrenWithWork?: number;
  /** It has failed, and its caller will not retry it. */
  givenUp?: boolean;
  /** It stopped at a call that may have taken effect, and that it can or cannot undo. See `doubt.ts`. */
  doubt?: "undoable" | "lasting";
  /** The same, of a call in an Undo branch. A retry takes that up. */
  doubtInUndo?: boolean;
  /** It has failed, and a run beneath it has been retried or has completed since. */
  mendedBeneath?: boolean;
  moves?: RunMove[];
  queueKey?: QueueKey;
  /** It became active under a concurrency limit, and so has a row in `queue` that says so. */
  holdsPlace?: boolean;
}

/** Its parent started it in order to wait for it: for its own work, from an Undo branch, or from a Notify branch. */
export type Called = true | "to-undo" | "to-tell";

/** The value of a concurrency key: its hash, and what people are shown of it. */
export interface QueueKey {
  hash: string;
  shown: string;
}

/** What a run hands on to those that it starts. */
export interface Chain {
  /** Runs started one by the other with no park between. */
  hops?: number;
  /** Names the place at which those runs began. It means nothing without `hops`. */
  root?: string;
  /** Call Pipelines around it. */
  depth?: number;
  /** Senders above it that wait for completion. */
  senders?: number;
  /** By execution, the conversations of the Agents above it whose tool calls wait for it. */
  speakers?: Record<string, string>;
  /** It follows from a `RunFailed` or a `RunTimedOut`, so its own end emits neither. */
  alert?: boolean;
  /** The earlier test run whose Agents' memory this test run shares. */
  memoryOf?: string;
  traceparent?: string;
}

/** Where a new run or a signal comes from. */
export interface Origin {
  by: Actor;
  metadata?: JsonObject;
  parentRunId?: string;
  called?: Called;
  underAgent?: boolean;
  chain: Chain;
  testRunId?: string;
}

export interface RunState {
  v: typeof STATE_VERSION;
  /** The seq of the last journal entry. */
  seq: number;
  /** The number of the last park. */
  lastPark: number;
  /** Steps since something from outside last made it move, and its `seq` then. */
  steps: number;
  wokeAt?: number;
  /** Outside calls and large emits under way. */
  pending: number;
  /** The firings of its large emits that are under way. */
  emitting?: string[];
  root: StoredFrame;
  /** The branches that can move, in their turn. The first is the one moving. */
  ready: Branch[];
  /** What must be done, in this order, before any branch moves. */
  chores?: Chore[];
  chain: Chain;
  vars?: Packed;
  /** The edits that were made to its variables by hand, oldest first, each with the values that it replaced. */
  edits?: { number: number; before: Packed; isSeen?: boolean }[];
  /** No branch moves while the move with this id looks at the run. */
  hold?: { id: string; until: number };
  /** From the pipeline's settings, as times. */
  deadline?: number;
  budget?: number;
  /** The id of the wait at which its budget has paused it. */
  pausedAt?: string;
  session?: {
    /** The signal that started it, while that may still be in the session's box. */
    starter?: string;
    /** That signal itself, if the run failed before taking it. A retry puts it back. */
    untaken?: Packed;
  };
  /** It was a session, and has come back only to undo. Its waits still take that key. */
  wasSession?: boolean;
  handlers?: Record<string, Handler>;
  /** By execution, the conversations in which its Agents speak. */
  speaking?: Record<string, string>;
  /** A signal was saved for this run. */
  hasSaved?: boolean;
  /** The id of the last signal that was saved for it, or for the session before it. */
  lastSaved?: string;
  /** Another run waits for its end. */
  watched?: boolean;
  /** It has called outside, asked people, changed a table, emitted or started a run. */
  acted?: boolean | "to-no-effect";
  /** The last people that it asked did not approve, or a call has been refused since. */
  turnedDown?: boolean;
  /** The run that called it waits for it no longer. With `cut`, something of it has been closed for that reason. */
  dismissed?: { by: Actor; cut?: boolean };
  /**
   * A Finish that waits for the handlers: the branch to take up again or, where that cannot be, its `{output}`.
   * Signals of a session's trigger that were saved after `lastSaved` are for the next session.
   */
  finishing?: ({ branch: Branch } | { output: Packed }) & { lastSaved?: string };
  ending?: Ending;
  undoing?: Undoing;
  /** The row of the effect whose Undo branch has the run's parks. A forced cancel leaves it, to close those. */
  undoRow?: string;
  /** It has written rows for undoing: see `effects.ts`. */
  hasUndoRows?: boolean;
  /** At its last retry, the operator agreed that a child which cannot go on starts anew, though it may repeat itself. */
  restartsChildren?: boolean;
  /** Of a run that failed under version 1: its `waits` and `calls` rows, which later versions put in `pages`. */
  rowsSetAside?: Packed;
}

/** How a run is going to end. From the moment that it has this, nothing reaches it and no branch moves. */
export interface Ending {
  status: EndStatus;
  output?: Packed;
  error?: RunError;
  by?: Actor;
  /** A session's signals that were saved after this one came too late for it. */
  lastSaved?: string;
  /** Of a run that fails: the last wait that has been set aside. */
  lastPark?: number;
  /** Whether it undoes once its parks are closed. It is unset until that has been looked into. */
  undoes?: boolean;
  /** While it is, the last of the effects that have turned out to need no undoing. */
  lastEffect?: string;
  /** Its caller is about to undo and waits for its end, so it must not end before its own children have. */
  isAwaited?: boolean;
  /** Of a run that fails: it has been cancelled meanwhile, which goes for its children. */
  keepsNoChildren?: boolean;
  /** It is a forced cancel, and so is that of its children. */
  force?: boolean;
}

/** A run that is going through its Undo branches. */
export interface Undoing {
  /** How it ends afterwards, unless one of them fails. */
  ending: Ending;
  current?: CurrentUndo;
  /** The last effect that could not be undone, and the first such. */
  after?: string;
  failure?: { node: string; message: string; count: number; step?: FailedStep };
  stopping?: Stopping;
  /** The row of the step that the run's error told of when it was last retried. */
  named?: string;
}

/** A step of an Undo branch. It is the first of the `failed` in this row. */
export interface FailedStep {
  node: string;
  row: string;
}

/** A walk through the runs beneath `child`, whose effect is in `row`. */
export interface Stopping {
  row: string;
  node: string;
  child: string;
  /** The first walk tells them all to stop. This is the second, which waits for each. */
  waits?: boolean;
  /** The last comes first. */
  left: readonly RunToStop[];
}

/** `after` is the last of its children that has been listed. */
export interface RunToStop {
  runId: string;
  after?: string;
}

/** The effect whose Undo branch is running. */
export interface CurrentUndo {
  id: string;
  effect: Effect;
  /** The root's outputs, which it gets back afterwards. */
  outputsBefore: Record<string, Packed>;
  /** Its branches that have failed, while the others go on. */
  held?: readonly { branch: Branch; node: string; message: string }[];
  /** The first error, once it has been put away. */
  failure?: { node?: string; message: string; count: number };
}

/** One execution that can be undone. */
export interface Effect {
  /** How often the run had been moved when the names in here were written. */
  moves?: number;
  /** How many entries its run's journal had when it began. A move reads back only those. */
  seq?: number;
  node: string;
  iteration?: readonly number[];
  /** The For Each nodes around it. A wire back to one ends its Undo branch. */
  loops?: readonly string[];
  /** What its Undo branch reads of other nodes, as that was when it began. */
  values: Record<string, Packed>;
  /** Of a call: its idempotency key, its outputs, and whether it is unknown that it took effect. */
  key?: string;
  outputs?: Packed;
  uncertain?: boolean;
  /** Of a node that started a run. */
  child?: string;
  /** In the row of a child that is only waited for: its call has no effect. */
  isNotUndone?: boolean;
  /** The child's own undo has failed, and the next retry takes it up. */
  childFailed?: boolean;
  /** Of one of an Agent's tool calls. */
  toolCall?: Packed;
  conversing?: Conversing;
  /** Of one whose Undo branch has failed: the run's `ready`, `pending` and root's parks then, for a retry to go on from. */
  failed?: readonly Branch[];
  pending?: number;
  parks?: Record<number, Park>;
  skip?: Skip;
}

/** Outputs by node, under the names of nodes and fields that held when their run had been moved so often. */
export type DatedValues = Pick<Effect, "moves" | "values">;

/** What a step carries along, to write its effect's row as it learns more. `number` gives its place among the effects. */
export type EffectOfStep = Pick<
  Effect,
  "moves" | "seq" | "node" | "iteration" | "loops" | "values" | "toolCall" | "conversing"
> & {
  number: number;
  written?: boolean;
};

/** The run itself, or one iteration of a For Each: branches that see the same outputs, and meet at the same Joins. */
export interface StoredFrame {
  /** The latest outputs of the nodes that some expression reads. */
  outputs: Record<string, Packed>;
  parks: Record<number, Park>;
  /** Its entries in `ready`. */
  busy: number;
  /** How many of its run's moves its names have been through. */
  moves?: number;
  /** Of an iteration. `path` has its index in each For Each around it. */
  loop?: { frame?: string; park: number; node: string; path: readonly number[]; toolCall?: Packed };
}

/** What a branch belongs to: the waits (by park number) whose side branch it is, and the signal whose handler it is. */
export type Within = readonly (number | string)[];

/** A node has failed, and is to go on as if it had given these. */
export interface Skip {
  outputs: Packed;
  pin: string;
  by: Actor;
}

/** A `frame` that is left out is the root. */
export type Branch = {
  frame?: string;
  within?: Within;
  skip?: Skip;
} & (
  | {
      at: "node";
      node: string;
      /** Of a trigger. */
      outputs?: Packed;
      /** The node failed here, at a call or with runs that a retry takes up in place of making new ones. */
      again?: CallPark | RunsToResume;
      /** Ask People has looked up this much of a long list of addresses: a letter for each, and the list's hash. */
      lookedUp?: { standings: string; list: string };
      /** It failed in an Undo branch, but the run's error told of another step. */
      unnamed?: boolean;
      /** It was in line when the run was retried. */
      retried?: boolean;
    }
  /** The park has what it waited for. With `retried`, it had that when the run was retried; `ofRetry`, the retry gave it. */
  | { at: "park"; park: number; retried?: boolean; ofRetry?: boolean }
  /** The For Each can begin another iteration. */
  | { at: "loop"; park: number }
  /** Nothing else in the frame can move: release a Join, or end the iteration. */
  | { at: "rest" }
);

/** What a request or a child's payload was worked out from, by which a retry tells whether it is still the same. */
export interface Provenance {
  /** If its run has moved since it began: the index of the first such move, and its node's name before that. */
  began?: { move: number; node: string };
  /** The number of the last of its run's `edits` then. A clock could not keep their order. */
  editsSeen?: number;
}

export interface RunsToResume extends Provenance {
  kind: "runs";
  started: readonly string[];
  /** They are its children, and no emit's subscribers. */
  owns?: boolean;
  effect?: EffectOfStep;
  /** The step's config as it was evaluated, and when. */
  input?: Packed;
  since?: number;
  memo?: Packed;
}

/** What an Agent's own steps carry from one park to the next. */
export interface Conversing {
  /** It begins with the run's id and `-`. */
  execution: string;
  /** The id of the conversation that it continues. */
  memory?: string;
  /** How often the run had been moved when its config was evaluated. */
  moves?: number;
}

/** A piece of a run's own work that may be too wide for one batch. Each `park` is a park's number. */
export type Chore =
  /** Close what is parked in the side branch of a wait that has ended or, with no `wait`, anywhere. */
  | { do: "close-parked"; frame?: string; wait?: number }
  /** Close the For Each `park` if an iteration of the For Each `inside` is parked. */
  | { do: "close-if-parked"; frame?: string; park: number; inside: number; after?: string }
  | { do: "close-iterations"; park: number }
  | { do: "remove"; table: "waits" | "pages" | "frames"; prefix: string }
  /** Give a wait's rows the deadline and the node's name that it has now. */
  | { do: "set-deadline"; frame?: string; park: number; after?: string }
  /** Let the waits between `after` and `until` watch a signal that has been saved for a handler. */
  | { do: "watch"; saved: string; signal: string; key?: string | null; after?: string; until: string }
  /** Open the waits and calls that stand in `pages`. */
  | { do: "open"; retried?: boolean }
  /** Make the tasks that stand in `pages`. */
  | { do: "give-tasks"; park: number }
  /** Tell the people whose tasks are open, or only the owner of one `task`. */
  | { do: "notify"; frame?: string; park: number; reminder: number; task?: string; after?: string }
  | { do: "close-tasks"; park: number; outcome: QuestionOutcome; after?: string }
  /** Finish the move to another version for these frames or, with none, for those in the pages of this upload. */
  | { do: "move"; frames?: PartMove[]; upload?: string }
  /** Skip the failed step of an Undo branch that has just been put back. */
  | ({ do: "skip" } & Skip)
  /** Mark the steps in line as `retried`. */
  | { do: "note-retried" };

/** What a frame gets when its run moves to another version. */
export interface FrameMove {
  frame?: string;
  outputs: [node: string, outputs: Packed][];
  /** For the `before` of its For Each parks. */
  before: [park: number, node: string, outputs: Packed][];
  waits: WaitMove[];
}

/** What an effect gets, which its Undo branch reads in the new version. `row` is where that is kept. */
export interface EffectMove {
  row: string;
  added: DatedValues[];
}

export type PartMove = FrameMove | EffectMove;

/** What becomes of an open wait. With nothing but `park`, its node has a new name. */
export interface WaitMove {
  park: number;
  input?: JsonObject;
  deadline?: number | null;
  resubscribes?: boolean;
  /** The new version reads its `url`. */
  link?: boolean;
}

/** Some of the waits and calls that a run has yet to open, or to open again after a retry. */
export interface PageToOpen {
  waits: {
    frame?: string;
    park: number;
    /** With their indexes. A Delay has none. */
    subscriptions: [number, Subscription][];
    /** The node at which it is to be counted as parked, if it is not counted now. */
    countAt?: string;
    edition?: number;
    /** None of the saved signals up to this one is for it. */
    after?: string;
  }[];
  calls: { id: string; lane: string; body: CallBody }[];
}

interface ParkAtNode {
  node: string;
  within?: Within;
  since: number;
  input: Packed;
  /** It has what it waited for. */
  settled?: boolean;
  effect?: EffectOfStep;
  /** What the node gets back when it resumes. */
  memo?: Packed;
  conversing?: Conversing;
}

export interface WaitPark extends ParkAtNode, Provenance {
  kind: "wait";
  /** Its subscriptions, and how many more of them must come. */
  size: number;
  needs: number;
  deadline: number | null;
  arrivals: Gathered;
  timedOut?: boolean;
  /** It was not satisfied at once, so it has rows in `waits`. */
  opened?: boolean;
  /** It waits for signals, and so counts in the overview's figures. */
  forSignals?: boolean;
  catching?: boolean;
  turn?: Turn;
  /** Handlers that must finish before it goes on. */
  held?: number;
  url?: string;
  /** The awaited runs that are closed with it. */
  children?: readonly string[];
  /** The awaited runs, if its own step started them. */
  started?: readonly string[];
  /** If it ended while its run had failed, when that was. */
  endedAt?: number;
  /** How often moves have changed its subscriptions. A row or a page of an earlier edition stands for nothing. */
  edition?: number;
  /** The name under which it is counted as parked, if a move has renamed its node since. */
  countedAt?: string;
  /** It waits for people. Its `arrivals` are their votes, and `size` counts its own row and its reminders'. */
  poll?: Poll;
}

/** The count of a wait for people. */
export interface Poll {
  /** As its row has it. */
  title: string | null;
  /** How many approvals, or how many rejections, end it. */
  needs: number;
  rejections: number;
  approved: number;
  rejected: number;
  outcome?: "approved" | "rejected";
  /** How many iterations its Notify branch has had. */
  notified: number;
  /** With `after`, they count by a calendar, and `every` was the time to the first. */
  reminders?: { every: number; sent: number; nextAt: number; after?: Duration };
}

/** A branch's claim at a Throttle. The lower `ticket` goes first. */
export interface Turn {
  throttle: string;
  ticket: string;
  pace: Pace;
}

/** What a call's fields can read beside secrets, and the chance and the time that they get. Version 1 took its park's time. */
export interface SecretScope<Value = Packed> {
  values: Record<string, Value>;
  seed: number;
  now?: number;
  /** If it is for one text alone: where that stands, and how many random numbers the texts before it had drawn. */
  path?: readonly (string | number)[];
  drawn?: number;
}

/**
 * A call that has been mended has one for each text that is still to be evaluated, and its input holds the others' values.
 * Version 1 stored a single one, without a list.
 */
export type SecretScopes<Value = Packed> = SecretScope<Value> | readonly SecretScope<Value>[];

export interface CallPark extends ParkAtNode, Provenance {
  kind: "call";
  /** `{executor, lane, input}`, unless this is simply the call that its node begins with. */
  call?: Packed;
  /** What its execution has gathered so far. The rows stand under the number of the park that began to gather. */
  gathered?: Gathered & { park: number };
  /** A worker makes it. */
  isJob?: boolean;
  /** In a child: no try has gone out so far, or all were refused. */
  inert?: boolean;
  /** When it is tried again, while it is between two tries. */
  retryAt?: number;
  outputs?: Packed;
  error?: { code: string; message: string };
  logs?: readonly string[];
  /** Of one that failed but may have taken effect: what makes the next try the same request. */
  repeat?: Pick<CallBody, "key" | "scope">;
  /** The failed calls that it has taken the place of, and that may have taken effect. The latest comes first. */
  earlier?: readonly CallPark[];
  /** The last call that took its place was refused. */
  outlivedRefusal?: boolean;
}

interface EmitPark extends ParkAtNode {
  kind: "emit";
  /** Emit's result. */
  emitted?: Packed;
}

export interface LoopPark extends ParkAtNode {
  kind: "loop";
  size: number;
  concurrency: number;
  begun: number;
  ended: number;
  /** A `loop` branch is in `ready`. */
  due?: boolean;
  /** The items that are still to begin stand in `pages`. */
  paged?: boolean;
  /** The run's `steps` as it began. */
  steps?: number;
  results: Gathered;
  /** What the nodes of its body that had run before it gave then. */
  before?: Record<string, Packed>;
  /**
   * It is no For Each, but runs the Notify branch of the wait at its node, beside that wait. Each item is an iteration's
   * outputs. The number is that of its first iteration among all of the wait's.
   */
  round?: number;
  /** It is no For Each, but an Agent's tool calls. The number is that of the first among all of the execution's. */
  firstCall?: number;
  /** Its `result` could not be evaluated, or a tool call has failed. */
  error?: { code: string; message: string; details?: JsonObject };
}

interface JoinPark extends ParkAtNode {
  kind: "join";
}

/** Where a branch stands still. */
export type Park = WaitPark | CallPark | EmitPark | LoopPark | JoinPark;

/** Values gathered by index. The newest few stand here and the rest in `pages`, so adding one costs the same always. */
export interface Gathered {
  items: readonly (readonly [index: number, value: Packed])[];
  /** The number of its pages. */
  sealed: number;
  /** Of all the values, as JSON. */
  size: number;
}

/** An On Signal node's progress. Its signals stay in their box until it has finished with each. */
export interface Handler {
  /** Its box may hold a signal. */
  hasWork?: boolean;
  /** The id of the saved signal that it is handling. */
  current?: string;
  /** The waits that a signal has won, and that go on once it is handled. `within` is the handler that one is in. */
  watchers?: readonly Watcher[];
  /** How many more of them stand in `pages`, and up to which signal those are being let go. */
  paged?: number;
  handled?: string;
}

export interface Watcher {
  saved: string;
  frame?: string;
  park: number;
  within?: string;
}

/** The body of a row in `waits`. */
export interface WaitBody {
  node: string;
  frame?: string;
  at: number;
  signal?: string;
  key?: string;
  run?: string;
  throttle?: Pace;
  /** It is one of several that a wait needs all of. */
  shared?: boolean;
  edition?: number;
}

/** The body of a row in `calls`. */
export interface CallBody {
  /** It is a repeat, made by a retry with `restart`. */
  restart?: boolean;
  frame?: string;
  attempt: number;
  /** Its idempotency key, if that is not its id. */
  key?: string;
  /** A try may have taken effect. */
  uncertain?: boolean;
  /** How many tries in a row ended with the instance that made them. */
  cutOff?: number;
  /** The milliseconds between its last try and the next. */
  pause?: number;
  /** Changes with each claim, so that an instance which lost its lease cannot write. */
  fence?: string;
  /** An earlier try was begun and gave no result, which shows in a `fence` that is still there at the next claim. */
  unanswered?: boolean;
  /** What the fields that read secrets are evaluated with, the same on every try. */
  scope?: SecretScopes;
  /** It is the server's own mail, and has no park. */
  mail?: Mail;
  job?: StoredJob;
}

export interface StoredJob extends JobTerms {
  /** When it was first put on its queue. */
  since: number;
  /** The worker that has it, and for how long each heartbeat keeps it. */
  worker?: string;
  leaseMs?: number;
  /** Its lease ended while no server ran, and has been lengthened for that. */
  hadGrace?: boolean;
}

/** A mail about a task is put together as it is sent. Any other is in a form that only the server can read. */
export type Mail = { task: string; to: string; reminder: number } | { sealed: string };

/** One signal on its way to a run. */
export interface Message {
  signal: string;
  /** The emit's id. */
  id: string;
  key: string | null;
  by: Actor;
  payload: Json;
}

/** The body of a row in `saved`. */
export interface SavedBody extends Omit<Message, "payload"> {
  at: number;
  pipeline: string;
  /** `{payload}` */
  payload: Packed;
  node?: string;
  /** Cleanup is off. */
  stays?: boolean;
  /** Its row is due later only because its removal has failed. */
  expired?: boolean;
  /** Of a signal that may have to start a run: a session's, or one in a batch. */
  origin?: Origin;
  /** The row in `pages` that has a copy of it, or will have. It is removed with any of its signals. */
  page?: string;
}

/** An emit, checked and with its defaults filled in. */
export interface Emission {
  firingId: string;
  /** The sender's own id, else the firing's. */
  id: string;
  signal: string;
  key: string | null;
  payload: Json;
  pipeline?: string;
  node?: string;
  runId?: string;
  cleanup: boolean;
  keepFor: number;
  origin: Origin;
  /** It takes the place of a subscriber's run that cannot go on, and so reaches nothing else. */
  onlyStarts?: boolean;
  /** It mends a firing which has started its subscribers already. */
  startsNothing?: boolean;
}

/** What an emit has done so far. */
export interface Report {
  reached: string[];
  started: string[];
  saved: boolean;
  batchedFor?: string[];
  duplicate?: boolean;
  note?: string;
  test?: boolean;
  rest?: RestOfEmit;
}

/** What is left to do of an emit: the waits after `after`, and then the saving. */
export interface RestOfEmit {
  after: string;
  /** If it stopped among the waits of one run: where those end that the run had then. */
  until?: string;
  /** Runs with a greater id started after it. */
  newest?: string;
  /** Sessions, which have had it by their own rule. */
  skipRuns: string[];
  /** The pipelines to save it for, unless it reaches a wait of theirs. */
  saveFor: string[];
}

/** The body of a row in `firings`. */
export interface FiringBody {
  /** The sender's own id, and its id in `seen`. */
  id?: string;
  mark?: string;
  signal: string;
  key: string | null;
  by: Actor;
  /** `{payload}` */
  payload: Packed;
  metadata?: JsonObject;
  reached: string[];
  started: string[];
  batchedFor?: string[];
  pipeline?: string;
  node?: string;
  runId?: string;
  test?: boolean;
  /** The firing that has taken its place. */
  mendedAs?: string;
  note?: string;
}
