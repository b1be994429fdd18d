import { type LookupAddress, type LookupOptions, promises } from "node:dns";

const underWay = new Map<string, Promise<LookupAddress[]>>();

/**
 * A name's addresses. Node looks up two names at a time, and cannot call one off. So those who ask for the same name
 * share a look-up, or a thousand calls to a host whose name server is silent would hold up all others for hours.
 */
export function lookUp(host: string, { family, hints }: LookupOptions = {}): Promise<LookupAddress[]> {
  const key = `${host} ${family} ${hints}`;
  const found =
    underWay.get(key) ?? promises.lookup(host, { family, hints, all: true }).finally(() => underWay.delete(key));
  underWay.set(key, found);
  return found;
}
