export interface RequestCount {
  route: string;
  status: number;
  requests: number;
  ms: number;
}

/** Plain counters, since hashing a metric's labels for each request would show in the server's speed. */
export class RequestCounts {
  readonly all: RequestCount[] = [];

  counterFor(route: string): (status: number, ms: number) => void {
    const byStatus = new Map<number, RequestCount>();
    return (status, ms) => {
      let count = byStatus.get(status);
      if (!count) {
        count = { route, status, requests: 0, ms: 0 };
        byStatus.set(status, count);
        this.all.push(count);
      }
      count.requests++;
      count.ms += ms;
    };
  }
}
