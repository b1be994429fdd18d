import { type AnyRow, type Query, StoreUnavailable } from "@signalbox/engine";

type Read = (queries: Query[]) => Promise<AnyRow[][]>;

interface Request {
  queries: Query[];
  resolve(answers: AnyRow[][]): void;
  reject(error: unknown): void;
}

/** The reads that arrive together share one round trip, as commands share one commit. */
export function groupReads(read: Read): Read {
  let waiting: Request[] = [];

  async function answer(requests: Request[]): Promise<void> {
    try {
      const answers = await read(requests.flatMap(({ queries }) => queries));
      let taken = 0;
      for (const { queries, resolve } of requests) {
        resolve(answers.slice(taken, taken + queries.length));
        taken += queries.length;
      }
    } catch (error) {
      // One bad read must not take the others with it.
      const final = requests.length === 1 || error instanceof StoreUnavailable;
      for (const request of requests) {
        if (final) request.reject(error);
        else void answer([request]);
      }
    }
  }

  function flush(): void {
    void answer(waiting);
    waiting = [];
  }

  return (queries) =>
    new Promise((resolve, reject) => {
      if (waiting.push({ queries, resolve, reject }) === 1) setImmediate(flush);
    });
}
