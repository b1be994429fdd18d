import { execFile } from "node:child_process";
import {
  chownSync,
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect } from "vitest";
import { freePort } from "./free-port.ts";

const DEBIAN_HOME = "/usr/lib/postgresql";
/** PostgreSQL will not run as root. */
const NOBODY = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

function findPrograms(): string | undefined {
  const versions = existsSync(DEBIAN_HOME) ? readdirSync(DEBIAN_HOME).sort().reverse() : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_HOME, version, "bin")),
    ...(process.env.PATH ?? "").split(delimiter),
  ];
  return folders.find((folder) => ["postgres", "initdb"].every((program) => existsSync(join(folder, program))));
}

/** A throw-away PostgreSQL on loopback. */
export class TestPostgres {
  /** Its socket is here. */
  readonly home = mkdtempSync(join(tmpdir(), "signalbox-postgres-"));
  private readonly data = join(this.home, "data");
  private databases = 0;

  constructor(
    private readonly programs: string,
    readonly port: number,
    private readonly durable: boolean,
  ) {}

  get pid(): number {
    return Number.parseInt(readFileSync(join(this.data, "postmaster.pid"), "utf8"), 10);
  }

  async create(): Promise<void> {
    if (NOBODY) chownSync(this.home, NOBODY.uid, NOBODY.gid);
    // A language's collation, as most real databases have, shows up any comparison that is not byte by byte.
    const locale = ["--locale=C", "--locale-provider=icu", "--icu-locale=en", "--encoding=UTF8"];
    await this.run("initdb", "-D", this.data, "-U", "signalbox", "--auth=trust", "--no-sync", ...locale);
    await this.start();
  }

  async start(): Promise<void> {
    // Tests stop the program, never the machine, so only benchmarks need commits to reach the disk.
    const options = `-p ${this.port} -k ${this.home} -c listen_addresses=127.0.0.1 -c fsync=${this.durable}`;
    await this.run("pg_ctl", "start", "-D", this.data, "-l", join(this.home, "log"), "-o", options);
  }

  async crash(): Promise<void> {
    await this.run("pg_ctl", "stop", "-D", this.data, "-m", "immediate");
  }

  /** The URL of a new, empty database. */
  async newDatabase(): Promise<string> {
    const name = `test_${++this.databases}`;
    await this.run("createdb", "-h", "127.0.0.1", "-p", `${this.port}`, "-U", "signalbox", name);
    return `postgres://signalbox@127.0.0.1:${this.port}/${name}`;
  }

  async execute(url: string, statements: string): Promise<void> {
    await this.ask(url, statements);
  }

  /** Gives the values that psql prints. */
  async ask(url: string, statements: string): Promise<string> {
    return (await this.run("psql", "--no-psqlrc", "--no-password", "-At", "-c", statements, url)).trim();
  }

  /** Puts files, such as certificates and pg_hba.conf, in its data folder, and starts it again. */
  async restartWith(files: Record<string, string>): Promise<void> {
    await this.crash();
    for (const [name, text] of Object.entries(files)) {
      writeFileSync(join(this.data, name), text, { mode: 0o600 });
      if (NOBODY) chownSync(join(this.data, name), NOBODY.uid, NOBODY.gid);
    }
    await this.start();
  }

  /** The database as SQL, without the commands that only some versions of psql know. */
  async dump(url: string): Promise<string> {
    return (await this.run("pg_dump", "--no-owner", url)).replace(/^\\(un)?restrict .*\n/gm, "");
  }

  async load(url: string, dumpFile: string): Promise<void> {
    // The user that runs PostgreSQL's programs may not be able to read the original.
    const copy = join(this.home, "dump.sql");
    copyFileSync(dumpFile, copy);
    await this.run("psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "-f", copy, url);
  }

  /** For new connections, puts a function of the same name before the clock by which Signalbox judges deadlines. */
  async setClockAhead(url: string, milliseconds: number): Promise<void> {
    await this.execute(
      url,
      `alter database ${new URL(url).pathname.slice(1)} set search_path = public, pg_catalog;
      create or replace function public.clock_timestamp() returns timestamptz
        return pg_catalog.clock_timestamp() + ${milliseconds} * interval '1 millisecond'`,
    );
  }

  async dispose(): Promise<void> {
    if (existsSync(join(this.data, "postmaster.pid"))) await this.crash();
    rmSync(this.home, { recursive: true, force: true });
  }

  private async run(program: string, ...args: string[]): Promise<string> {
    return (await promisify(execFile)(join(this.programs, program), args, { cwd: this.home, ...NOBODY })).stdout;
  }
}

/** Undefined on a machine without PostgreSQL. */
export async function startPostgres({ durable = false } = {}): Promise<TestPostgres | undefined> {
  const programs = findPrograms();
  if (!programs) return undefined;
  const postgres = new TestPostgres(programs, await freePort(), durable);
  await postgres.create().catch(async (error) => {
    await postgres.dispose();
    throw error;
  });
  return postgres;
}

/**
 * One PostgreSQL for all the tests of a file: `const postgres = await postgresForFile()`, at its top, and then
 * `describe.skipIf(!postgres)`. Undefined on a machine without one, but CI may leave nothing out.
 */
export async function postgresForFile(): Promise<TestPostgres | undefined> {
  const postgres = await startPostgres();
  if (!postgres) {
    if (process.env.CI === "true") throw new Error("PostgreSQL is not installed, and CI may not leave its tests out.");
    const file = basename(expect.getState().testPath ?? "");
    process.stderr.write(`Left out: the PostgreSQL tests in ${file}. Install PostgreSQL 15 or later to run them.\n`);
    return undefined;
  }
  afterAll(() => postgres.dispose());
  return postgres;
}
