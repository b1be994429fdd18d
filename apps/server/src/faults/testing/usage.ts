import { readFileSync } from "node:fs";
import type { TestServer } from "@signalbox/testing";

export const HAS_PROC = process.platform === "linux";

const TICKS_IN_A_SECOND = 100;

const procFile = (server: TestServer, name: string) => readFileSync(`/proc/${server.process?.pid}/${name}`, "utf8");

/** Unlike the time on the clock, it hardly grows when the machine is busy. */
export function cpuSeconds(server: TestServer): number {
  const [user, system] = procFile(server, "stat").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(user) + Number(system)) / TICKS_IN_A_SECOND;
}

export const peakMebibytes = (server: TestServer): number =>
  Math.round(Number(/VmHWM:\s*(\d+)/.exec(procFile(server, "status"))?.[1]) / 1024);

/** The variables of a server that crashes if its heap grows past this. */
export const heapOf = (mebibytes: number) => ({ NODE_OPTIONS: `--max-old-space-size=${mebibytes}` });
