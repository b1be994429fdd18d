import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commandLine, RunningCommand, startCommand } from "@signalbox/testing/command";
import { waitingFor } from "@signalbox/testing/pipelines";
import { startServer, type TestServer } from "@signalbox/testing/server";
import { writeHistory } from "./history.ts";
import { check, inTurns, milliseconds } from "./measure.ts";
import { table } from "./table.ts";

/** From the start of the process to its exit. */
const timed = (start: () => RunningCommand, says = ""): Promise<number> =>
  milliseconds(async () => {
    const { status, stdout, stderr } = await start().ended;
    check(status === 0 && (stdout + stderr).includes(says), stderr);
  });

async function withServer(measure: (server: TestServer) => Promise<void>): Promise<void> {
  const server = await startServer();
  await measure(server).finally(() => server.dispose());
}

async function measureStartUp(server: TestServer): Promise<void> {
  const row = table("The command line's start-up, median of 11", "command", "ms");
  const { start } = commandLine(server);
  const commands = [
    "--version",
    "runs",
    "emit Approved --key 1",
    'emit Approved --key 1 --payload {"by":"Ada"}',
    "types",
  ];
  const [floor = 0, ...figures] = await inTurns(
    [
      () => timed(() => new RunningCommand(process.execPath, ["--eval", "0"])),
      ...commands.map((command) => () => timed(() => start(command.split(" ")))),
    ],
    11,
  );
  row("Node, doing nothing", floor);
  for (const [index, command] of commands.entries()) row(`\`${command}\``, figures[index] ?? 0);
}

async function measureEmit(): Promise<void> {
  const row = table("`emit` from JSON Lines, each line a saved signal", "lines", "seconds", "lines a second");
  for (const count of [10_000, 100_000]) {
    const line = (n: number) => JSON.stringify({ signal: "Approved", key: `A-${n}`, payload: { by: "Ada" } });
    const input = Array.from({ length: count }, (_, n) => line(n)).join("\n");
    await withServer(async (server) => {
      const ms = await timed(
        () => commandLine(server).start(["emit"], { input }),
        `${count.toLocaleString("en")} saved`,
      );
      row(count, ms / 1000, (count * 1000) / ms);
    });
  }
}

async function measureSync(scratch: string): Promise<void> {
  const columns = ["`push --publish`", "again, unchanged", "`pull` to a new folder"];
  const row = table("`push` and `pull` in seconds, with a signal for each pipeline", "pipelines", ...columns);
  for (const count of [100, 1000]) {
    const [pushed, pulled] = [join(scratch, `pushed-${count}`), join(scratch, `pulled-${count}`)];
    mkdirSync(pushed);
    for (let n = 0; n < count; n++) {
      const file = { ...waitingFor(`Paid${n}`), signals: { [`Paid${n}`]: { params: [] } } };
      writeFileSync(join(pushed, `p${n}.pipeline.json`), JSON.stringify(file));
    }
    await withServer(async (server) => {
      const seconds = async (says: string, ...args: string[]) =>
        (await timed(() => commandLine(server).start(args), says)) / 1000;
      row(
        count,
        await seconds(`pipeline p${count - 1} `, "push", pushed, "--publish"),
        await seconds("0 changes", "push", pushed, "--publish"),
        await seconds(`pipeline p${count - 1}`, "pull", pulled),
      );
    });
  }
}

async function measureBackups(scratch: string): Promise<void> {
  const row = table("`backup` and `restore` on SQLite, in seconds", "runs", "MB", "`backup`", "`restore`");
  for (const runs of [10_000, 100_000]) {
    const [data, file, restored] = [
      join(scratch, `data-${runs}`),
      join(scratch, `${runs}.db`),
      join(scratch, `${runs}`),
    ];
    mkdirSync(data);
    await writeHistory(data, runs);
    const env = { SIGNALBOX_SECRET_KEY: "the benchmark's secret key" };
    const backup = await timed(() => startCommand(["backup", file, "--data", data], { env }));
    const restore = await timed(() => startCommand(["restore", file, "--data", restored], { env }));
    row(runs, statSync(file).size / 1e6, backup / 1000, restore / 1000);
  }
}

export async function measureCli(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "signalbox-bench-"));
  try {
    await withServer(measureStartUp);
    await measureEmit();
    await measureSync(scratch);
    await measureBackups(scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
