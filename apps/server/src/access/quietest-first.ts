import { LRUCache } from "lru-cache";
import { type Exchange, sourceOf } from "../http/exchange.ts";
import { overloaded } from "../http/problem.ts";

const LONGEST_LINE = 100;
const REMEMBERED_MS = 60_000;

/** Who asks, from the widest name to the narrowest. One who makes up narrow names still shares the wider ones. */
export type Asker = string[];

/** One client has a whole /64 of IPv6, and some proxies add a port. */
function networkOf(address: string): string {
  const [ipv4] = /(\d{1,3}\.){3}\d{1,3}/.exec(address) ?? [];
  return ipv4 ?? (address.trim().split("::")[0] as string).split(":", 4).join(":");
}

/** `X-Forwarded-For` may be made up, so it only tells apart those who come from one address, such as a proxy's. */
export function strangerAt(exchange: Exchange): Asker {
  const { headers, socket } = exchange.incoming;
  const forwarded = String(headers["x-forwarded-for"] ?? "")
    .slice(-100)
    .split(",")
    .at(-1) as string;
  return [networkOf(sourceOf(exchange)), networkOf(forwarded), `${socket.remotePort}`];
}

interface Waiter {
  /** How often each of its names has asked lately. */
  tallies: { count: number }[];
  admit(): void;
  refuse(error: unknown): void;
}

const byTallies = (a: Waiter, b: Waiter): number =>
  a.tallies.reduce((order, { count }, level) => order || count - (b.tallies[level]?.count ?? 0), 0);

/** Does one piece of work at a time. Whoever has asked least goes first, and from a full line, whoever has asked most is refused. */
export class QuietestFirst {
  private readonly asked = new LRUCache<string, { count: number }>({ max: 10_000, ttl: REMEMBERED_MS });
  private readonly line: Waiter[] = [];
  private isBusy = false;

  async run<Result>(asker: Asker, work: () => Promise<Result>): Promise<Result> {
    const tallies = asker.map((_, level) => this.count(asker.slice(0, level + 1).join(" ")));
    if (this.isBusy) {
      await new Promise<void>((admit, refuse) => {
        if (this.line.push({ tallies, admit, refuse }) > LONGEST_LINE)
          this.line.sort(byTallies).pop()?.refuse(overloaded());
      });
    }
    this.isBusy = true;
    try {
      return await work();
    } finally {
      const next = this.line.sort(byTallies).shift();
      this.isBusy = next !== undefined;
      next?.admit();
    }
  }

  private count(name: string): { count: number } {
    const tally = this.asked.get(name) ?? { count: 0 };
    if (tally.count++ === 0) this.asked.set(name, tally);
    return tally;
  }
}
