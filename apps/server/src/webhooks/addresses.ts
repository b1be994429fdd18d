import type { Catalog, WebhookTarget } from "@signalbox/engine";
import { Fault, type JsonObject } from "@signalbox/model";
import { ANY_PART } from "@signalbox/nodes";

/** The parts of a request's path after `/hooks/`, decoded. A slash at the end makes no difference. */
export function partsOf(pathname: string): string[] {
  try {
    return pathname.replace(/\/$/, "").split("/").slice(2).map(decodeURIComponent);
  } catch {
    throw new Fault("invalid-field", "The path has a % that does not begin an escape in UTF-8.", 400);
  }
}

export function fits(address: string, parts: string[]): boolean {
  const wanted = address.split("/");
  return (
    wanted.length === parts.length && wanted.every((part, at) => (part === ANY_PART ? parts[at] : part === parts[at]))
  );
}

/** What stands in a request's path where the node's has `:name`. Undefined if it has none. */
export function paramsOf(path: string, parts: string[]): JsonObject | undefined {
  if (!path.includes(":")) return undefined;
  const named = path.split("/").flatMap((part, at) => (part.startsWith(":") ? [[part.slice(1), parts[at] ?? ""]] : []));
  return Object.fromEntries(named);
}

/** Finds the published Webhook node for a request. Of two that fit, the one whose first parameter comes later wins. */
export class Addresses {
  private withParams = { revision: -1, addresses: [] as string[] };

  find(catalog: Catalog, method: string, parts: string[]): WebhookTarget | undefined {
    const exact = catalog.webhook(method, parts.join("/"));
    if (exact) return exact;
    for (const address of this.addressesIn(catalog)) {
      const target = fits(address, parts) && catalog.webhook(method, address);
      if (target) return target;
    }
    return undefined;
  }

  private addressesIn({ revision, pipelines }: Catalog): string[] {
    if (revision !== this.withParams.revision) {
      const all = [...pipelines.values()].flatMap(({ webhooks }) => webhooks.map(({ path }) => path));
      // The mark of a parameter sorts before every character that a path may hold.
      const addresses = [...new Set(all)].filter((path) => path.includes(ANY_PART)).sort();
      this.withParams = { revision, addresses: addresses.reverse() };
    }
    return this.withParams.addresses;
  }
}
