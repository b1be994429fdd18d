const MIB = 2 ** 20;

export const LIMITS = {
  /** A request body, or one value in a run. */
  valueBytes: 16 * MIB,
  /** A page of a list ends once it has about this much. */
  pageBytes: 4 * MIB,
  jsonDepth: 200,
  /** A key, a name or an id. */
  nameLength: 1000,
  nodes: 5000,
  metadataBytes: 8192,
  stepsWithoutPark: 1_000_000,
  /** Parallel branches of one run, or of one iteration of a For Each. */
  branches: 10_000,
  /** Runs started one by the other with no park between, and nested Call Pipelines. */
  runChain: 100,
  /** Runs far down all the chains that begin at one run. */
  runsInChain: 100_000,
  /** Senders that wait for completion in one chain. */
  waitingSenders: 3,
  /** Run ids listed in an emit's result. */
  listedRuns: 1000,
  /** By one execution of Ask People. */
  peopleAsked: 10_000,
  emitsInOneRequest: 100_000,
  /** The signals in one of Receive Signal's batches, and their payloads together. */
  batchSignals: 10_000,
  batchBytes: 8 * MIB,
  /** The value of one row of a table, as JSON, and the rows that one request may set. */
  rowBytes: MIB / 4,
  rowsInOneRequest: 500,
  /** What is remembered of one conversation with an Agent, as JSON. */
  memoryCharacters: MIB / 8,
  codeMilliseconds: 30_000,
  codeBytes: 128 * MIB,
} as const;
