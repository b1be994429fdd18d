/** How the engine lets real time pass. */
export interface Alarm {
  /** Calls back once the input that has already arrived is read, after up to this many turns of the event loop. */
  soon(callback: () => void, turns: number): void;
  /** Returns how to cancel. */
  after(milliseconds: number, callback: () => void): () => void;
  /** Milliseconds from any fixed moment. */
  stopwatch(): number;
}

const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** Other work in slices fills each turn, and many of those would keep the commands waiting. */
const LONGEST_ROW_OF_TURNS = 10;

export const realAlarm: Alarm = {
  soon(callback, turns) {
    const { setImmediate } = globalThis as { setImmediate?(callback: () => void): unknown };
    const nextTurn = setImmediate ?? setTimeout;
    const until = performance.now() + LONGEST_ROW_OF_TURNS;
    const goOn = () => (--turns > 0 && performance.now() < until ? nextTurn(goOn) : callback());
    nextTurn(goOn);
  },
  after(milliseconds, callback) {
    const timer = setTimeout(callback, Math.min(milliseconds, LONGEST_TIMEOUT));
    return () => clearTimeout(timer);
  },
  stopwatch: () => performance.now(),
};

/** No timer ever fires and no work takes time, so all that happens follows from the commands and the store's clock. */
export const noAlarm: Alarm = { soon: (callback) => callback(), after: () => () => {}, stopwatch: () => 0 };
