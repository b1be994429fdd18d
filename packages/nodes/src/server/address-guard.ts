import { isIP, type LookupFunction } from "node:net";
import { Fault } from "@signalbox/model";
import ipaddr from "ipaddr.js";
import { lookUp } from "./look-up.ts";

type Address = ipaddr.IPv4 | ipaddr.IPv6;

const GLOBAL_UNICAST = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

const isWithin = (address: Address, range: [Address, number]) =>
  address.kind() === range[0].kind() && address.match(range);

/** An IPv6 address that stands for an IPv4 one is judged as that. */
function parseAddress(text: string): Address {
  const address = ipaddr.process(text);
  return isWithin(address, NAT64) ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** Whether an IP address is on the public internet, rather than loopback, private, link-local or reserved. */
export function isPublicAddress(text: string): boolean {
  const address = parseAddress(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || isWithin(address, GLOBAL_UNICAST));
}

/** A host as sockets take it: lower case, with no brackets and no final dot. */
export const bareHost = (host: string): string => host.toLowerCase().replace(/^\[|\]$|\.$/g, "");

/** Keeps outside calls from this machine and its network, but for the hosts of `--allow-host`. */
export class AddressGuard {
  private readonly names = new Set<string>();
  private readonly ranges: [Address, number][] = [];

  /** Each allowed host is a name, an IP address or a range such as 10.0.0.0/8. */
  constructor(allowHosts: readonly string[]) {
    for (const host of allowHosts.map(bareHost)) {
      if (ipaddr.isValidCIDR(host)) this.ranges.push(ipaddr.parseCIDR(host));
      else if (isIP(host)) this.ranges.push([parseAddress(host), parseAddress(host).toByteArray().length * 8]);
      else this.names.add(host);
    }
  }

  allows(host: string, address: string): boolean {
    if (isPublicAddress(address) || this.names.has(bareHost(host))) return true;
    return this.ranges.some((range) => isWithin(parseAddress(address), range));
  }

  /** Sockets do not look up an IP address, so each connection must pass this as well as use `lookup`. */
  literalRefusal(host: string): Fault | undefined {
    const address = bareHost(host);
    return isIP(address) && !this.allows(address, address) ? refusal(address, `${address} is`) : undefined;
  }

  /** The socket connects to the very addresses that were checked, so a name cannot change its answer in between. */
  readonly lookup: LookupFunction = (host, options, done) =>
    void lookUp(host, options).then(
      (found) => {
        const allowed = found.filter(({ address }) => this.allows(host, address));
        const [first] = allowed;
        if (!first) done(refusal(host, `${host} leads to ${found[0]?.address},`), []);
        else if (options.all) done(null, allowed);
        else done(null, first.address, first.family);
      },
      (error) => done(error, []),
    );

  /** A proxy picks among a name's addresses itself, so all must be allowed, and a name with none here cannot pass. */
  async checkForProxy(host: string): Promise<void> {
    if (isIP(bareHost(host)) || this.names.has(bareHost(host))) return;
    const found = await lookUp(host).catch((error) => {
      throw new Error(
        `its name must be looked up on this machine, to check that it is not a private address, and that failed (${error.code}). If only the proxy knows the name, start the server with --allow-host ${host}`,
      );
    });
    const hidden = found.find(({ address }) => !this.allows(host, address));
    if (hidden) throw refusal(host, `${host} leads to ${hidden.address},`);
  }
}

const refusal = (host: string, subject: string) =>
  new Fault(
    "host-not-allowed",
    `${subject} an address on this machine or a private network. To let pipelines reach it, start the server with --allow-host ${host}`,
  );
