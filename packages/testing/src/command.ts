import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { BIN, type TestServer } from "./server.ts";

export interface CommandOptions {
  cwd?: string;
  /** Further variables; undefined removes one. */
  env?: Record<string, string | undefined>;
  /** All of standard input; null leaves it open. */
  input?: string | Buffer | null;
  /** In a process group of its own, which can be ended as a whole. */
  detached?: boolean;
}

export interface Ending {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** This process's variables, without those that would point a command at the developer's own server. */
const neutralEnv = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SIGNALBOX_")));

/** A program that is running, with all that it has printed so far. */
export class RunningCommand {
  readonly process: ChildProcessWithoutNullStreams;
  readonly ended: Promise<Ending>;
  stdout = "";
  stderr = "";

  constructor(program: string, args: string[], { cwd, env, input = "", detached }: CommandOptions = {}) {
    this.process = spawn(program, args, { cwd, detached, env: { ...neutralEnv(), ...env } });
    this.process.stdout.setEncoding("utf8").on("data", (text) => (this.stdout += text));
    this.process.stderr.setEncoding("utf8").on("data", (text) => (this.stderr += text));
    // It may end without reading its input.
    this.process.stdin.on("error", () => {});
    if (input !== null) this.process.stdin.end(input);
    this.ended = once(this.process, "close").then(([status]) => ({ status, stdout: this.stdout, stderr: this.stderr }));
  }
}

/** Starts the built command line. */
export const startCommand = (args: string[], options?: CommandOptions): RunningCommand =>
  new RunningCommand(process.execPath, [BIN, ...args], options);

/** The built command line, pointed at this server. */
export function commandLine({ url, token }: TestServer) {
  const start = (args: string[], options: CommandOptions = {}) =>
    startCommand(args, { ...options, env: { SIGNALBOX_URL: url, SIGNALBOX_TOKEN: token, ...options.env } });
  return { start, signalbox: (...args: string[]) => start(args).ended };
}
