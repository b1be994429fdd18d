import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { freePort, serverForTest, TestServer } from "@signalbox/testing";
import { ALLOW_MOCKS } from "@signalbox/testing/mocks";
import { expect, onTestFinished, test } from "vitest";
import { Shop } from "./testing/shop.ts";
import { FULL_SIZE, LONG, report, sized } from "./testing/sizes.ts";

const OWN_MOUNTS = ["--user", "--map-root-user", "--mount"];
const works = (program, ...args) => spawnSync(program, args).status === 0;

/** A server whose data folder is a file system of 48 MB, in a mount namespace that ends with the test. */
async function onSmallDisk() {
  const server = new TestServer(await freePort(), { ...ALLOW_MOCKS });
  const mount = 'mount -t tmpfs -o size=48m tmpfs "$0" && echo && exec cat';
  const holder = spawn("unshare", [...OWN_MOUNTS, "sh", "-c", mount, server.data]);
  onTestFinished(async () => {
    holder.kill();
    await server.dispose();
  });
  await once(holder.stdout, "data");
  server.options.launcher = ["nsenter", `--target=${holder.pid}`, "--user", "--mount", "--preserve-credentials"];
  await server.start();
  const ballast = `/proc/${holder.pid}/root${server.data}/ballast`;
  return {
    server,
    fill: () => expect(() => writeFileSync(ballast, Buffer.alloc(48 * 2 ** 20), { flag: "a" })).toThrow("ENOSPC"),
    makeRoom: () => rmSync(ballast),
  };
}

async function expectRefusals(server, shop, reason) {
  shop.setbacks.clear();
  await shop.until(() => [...shop.setbacks.keys()].some((detail) => reason.test(detail)));
  expect((await server.client.run(shop.runIds.find(Boolean))).pipeline).toBe("orders");
}

const canMount = works("unshare", ...OWN_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", "/tmp");

test.skipIf(!canMount)("a full disk is named, loses nothing, and work goes on once there is room", LONG, async () => {
  const { server, fill, makeRoom } = await onSmallDisk();
  const shop = await Shop.open(server);
  const fillings = sized(2, 10);
  for (let filling = 0; filling < fillings; filling++) {
    await shop.serves(60);
    fill();
    await expectRefusals(server, shop, /disk that holds the data folder is full/);
    // Whoever finds a server in this state is likely to restart it first.
    if (filling % 2 === 1) await server.kill();
    makeRoom();
    if (filling % 2 === 1) await server.start();
  }
  report({ fillings, ...(await shop.audit()) });
});

test.skipIf(!canMount).each(["SIGKILL", "SIGTERM"])(
  "after %s, a server starts on a full disk and shows what it has",
  async (signal) => {
    const { server, fill, makeRoom } = await onSmallDisk();
    // A call that cannot be freed at the start waits 20 s for its lease to end.
    const shop = await Shop.open(server, { callsOutside: FULL_SIZE });
    await shop.serves(100);
    await server.kill(signal);
    fill();
    const starting = server.start();
    await Promise.race([starting, expectRefusals(server, shop, /is full/)]);
    makeRoom();
    await starting;
    await shop.audit();
  },
);

test.skipIf(!works("prlimit"))("so it is with a limit on the size of files", async () => {
  const server = await serverForTest(ALLOW_MOCKS);
  const limitFiles = (bytes) => execFileSync("prlimit", [`--pid=${server.process.pid}`, `--fsize=${bytes}:`]);
  const shop = await Shop.open(server);
  await shop.serves(60);
  limitFiles(4096);
  await expectRefusals(server, shop, /cannot be written, and may be full/);
  await expect.poll(async () => (await server.fetch("/api/health")).status).toBe(503);
  limitFiles("unlimited");
  await shop.audit();
  expect((await server.fetch("/api/health")).status).toBe(200);
});
