import { Fault, type Json, LIMITS } from "@signalbox/model";
import { readJson } from "@signalbox/model/file";
import type { Context } from "hono";
import { onceOver } from "./exchange.ts";
import type { Env } from "./handler.ts";
import { overloaded } from "./problem.ts";

const NO_BYTES = Buffer.alloc(0);
/** For the large bodies of all the requests that are being served. */
const BYTES_IN_FLIGHT = 4 * LIMITS.valueBytes;
/** Up to here a body does not count, so that uploads cannot crowd out ordinary requests. */
const SMALL_BODY = 16_384;
let inFlight = 0;

const tooLarge = () => new Fault("too-large", "The request's body is larger than 16 MiB.", 413);

/** Reads straight from Node's stream, which costs a fraction of building a web Request. */
export function readBody({ env }: Context<Env>): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const { incoming } = env;
    const { headers } = incoming;
    const declared = Number(headers["content-length"] ?? 0);
    if (declared === 0 && !headers["transfer-encoding"]) return resolve(NO_BYTES);
    if (declared > LIMITS.valueBytes) throw tooLarge();
    if (inFlight + declared > BYTES_IN_FLIGHT + SMALL_BODY) throw overloaded();
    if ((headers["content-encoding"] ?? "identity") !== "identity") {
      throw new Fault("unsupported-encoding", "The request's body is compressed. Send it as it is.", 415);
    }
    const cutOff = () => reject(new Fault("cut-off", "The connection ended before the request's body did.", 400));
    if (incoming.destroyed) return cutOff();

    let chunks: Buffer[] = [];
    let size = 0;
    // Bytes count as they arrive, so that announcing a large body and sending none holds no room.
    let counted = 0;
    const release = () => {
      inFlight -= counted;
      counted = 0;
    };
    const refuse = (fault: Fault) => {
      incoming.off("data", take);
      chunks = [];
      release();
      reject(fault);
    };
    const take = (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.valueBytes) return refuse(tooLarge());
      if (size > SMALL_BODY) {
        if (inFlight + chunk.length > BYTES_IN_FLIGHT) return refuse(overloaded());
        if (counted === 0) onceOver(env, release);
        counted += chunk.length;
        inFlight += chunk.length;
      }
      chunks.push(chunk);
    };
    incoming.on("data", take).on("error", cutOff);
    incoming.on("end", () => {
      resolve(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks));
      chunks = [];
    });
  });
}

/** No body is an empty object. `envelope` is the number of levels around the user's values. */
export const parseBody = (bytes: Buffer, envelope = 1): Json =>
  bytes.length === 0 ? {} : readJson(bytes, "The body", envelope);
