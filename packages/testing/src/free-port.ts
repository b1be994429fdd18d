import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** It is below the ports that the system hands out, so no connection takes it before its server has started. */
export async function freePort(): Promise<number> {
  const port = randomInt(10_100, 32_000);
  const probe = createServer().listen(port, "127.0.0.1");
  const isFree = await once(probe, "listening").then(
    () => true,
    (error) => (error.code === "EADDRINUSE" ? false : Promise.reject(error)),
  );
  if (!isFree) return freePort();
  await once(probe.close(), "close");
  return port;
}
