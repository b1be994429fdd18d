import { StoreUnavailable } from "@signalbox/engine";

interface Request<Question, Answer> {
  question: Question;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

/** Further reads gather meanwhile, so a slow database gets larger groups and no queue for its connections. */
const GROUPS_UNDER_WAY = 2;

/** The reads that arrive together share one round trip, as commands share one commit. */
export function groupReads<Question, Answer>(read: (questions: Question[]) => Promise<Answer[]>) {
  const waiting: Request<Question, Answer>[] = [];
  let underWay = 0;

  async function answer(requests: Request<Question, Answer>[]): Promise<void> {
    try {
      const answers = await read(requests.map(({ question }) => question));
      for (const [index, { resolve }] of requests.entries()) resolve(answers[index] as Answer);
    } catch (error) {
      if (error instanceof StoreUnavailable)
        for (const { reject } of [...requests, ...waiting.splice(0)]) reject(error);
      else if (requests.length === 1) requests[0]?.reject(error);
      // One bad read must not take the others with it.
      else await Promise.all(requests.map((request) => answer([request])));
    }
  }

  async function flush(): Promise<void> {
    if (underWay === GROUPS_UNDER_WAY) return;
    underWay++;
    while (waiting.length > 0) await answer(waiting.splice(0));
    underWay--;
  }

  return (question: Question) =>
    new Promise<Answer>((resolve, reject) => {
      if (waiting.push({ question, resolve, reject }) === 1) setImmediate(flush);
    });
}
