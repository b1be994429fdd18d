import { type AnySignals, ApiError, type Client, type Emit, type EmitResult } from "@signalbox/client";
import { type EmitOutcome, emitFieldsSchema, Fault } from "@signalbox/model";
import { checkShape, readJson } from "@signalbox/model/file";
import { counted } from "../../counted.ts";
import { EXIT, exitStatusOf, exitWith, Failure, isSlip } from "../failure.ts";
import { Progress } from "../progress.ts";
import { print } from "../terminal.ts";
import { lineBatches } from "./lines.ts";

interface Line {
  number: number;
  emit: Emit<AnySignals>;
}

/** The two ways in which a file of JSON is most often not JSON Lines. */
function adviceFor(line: string): string | undefined {
  if (/^(\[|\{$)/.test(line)) return "Each line must be one whole object. `jq -c '.[]'` makes such lines of a list.";
  return /\}\r\s*\{/.test(line)
    ? "The lines end in a carriage return alone. Save the file with line feeds."
    : undefined;
}

function readLine(bytes: Buffer, number: number): Line {
  const emit = checkShape(emitFieldsSchema, readJson(bytes, "It", 1), "It");
  return { number, emit: emit as Emit<AnySignals> };
}

/** Sends JSON Lines in order. It stops at the first bad line, with all before it sent and none after. */
class EmitStream {
  private readonly outcomes = new Map<EmitOutcome, number>();
  private readonly progress = new Progress();
  private sent = 0;
  /** The lines of the request that has had no reply. */
  private unanswered: Line[] = [];

  constructor(
    private readonly client: Client,
    /** The first line that is not known to be sent. */
    private next: number,
    private readonly json: boolean,
  ) {}

  async send(input: AsyncIterable<Buffer>): Promise<void> {
    const first = this.next;
    let number = 0;
    for await (const batch of lineBatches(input)) {
      const lines: Line[] = [];
      for (const bytes of batch) {
        if (++number < first) continue;
        const text = bytes.toString().trim();
        if (text === "") continue;
        try {
          lines.push(readLine(bytes, number));
        } catch (error) {
          if (!(error instanceof Fault)) throw error;
          await this.sendLines(lines);
          this.next = number;
          const cause = adviceFor(text) ?? error.message.replace("at line 1, ", "at ");
          throw this.failure(`Line ${number}: ${cause}`, EXIT.refused);
        }
      }
      await this.sendLines(lines);
    }
    if (this.sent === 0 && first > 1) throw new Failure(`Standard input has nothing from line ${first} on.`);
    if (this.sent === 0) throw new Failure("Standard input has no lines to emit. To emit one signal, name it.");
    this.progress.end(this.summary());
  }

  private async sendLines(lines: Line[]): Promise<void> {
    const [first] = lines;
    if (!first) return;
    this.unanswered = lines;
    try {
      const { signal, ...fields } = first.emit;
      // Alone, an emit is refused in words that do not speak of a list.
      if (lines.length === 1) this.record([await this.client.emit(signal, fields)]);
      else this.record(await this.client.emitAll(lines.map(({ emit }) => emit)));
    } catch (error) {
      if (isSlip(error) || !(error instanceof ApiError)) throw error;
      const status = exitStatusOf(error);
      if (status !== EXIT.unreachable) this.unanswered = [];
      if (status !== EXIT.refused) throw this.failure(error.message, status);
      this.next = first.number;
      if (lines.length === 1) throw this.failure(`Line ${first.number}: ${error.message}`, status);
      // A list is taken whole or not at all, so halving it finds the line at fault and sends those before it.
      const half = Math.ceil(lines.length / 2);
      await this.sendLines(lines.slice(0, half));
      await this.sendLines(lines.slice(half));
    }
  }

  private record(results: EmitResult[]): void {
    const lines = this.unanswered;
    this.unanswered = [];
    this.next = (lines.at(-1)?.number ?? 0) + 1;
    this.sent += results.length;
    for (const { outcome } of results) this.outcomes.set(outcome, (this.outcomes.get(outcome) ?? 0) + 1);
    if (this.json) print(...results.map((result, index) => JSON.stringify({ line: lines[index]?.number, ...result })));
    this.progress.show(this.summary());
  }

  private summary(): string {
    const outcomes = [...this.outcomes].map(([outcome, count]) => `${count.toLocaleString("en-US")} ${outcome}`);
    return `Sent ${counted(this.sent, "signal")}${this.sent > 0 ? `: ${outcomes.join(", ")}` : ""}.`;
  }

  failure(message: string, status: number): Failure {
    this.progress.end();
    const last = this.unanswered.at(-1)?.number;
    const rest = last
      ? `Lines ${this.next} to ${last} may or may not have been sent, and none after them was. A line with an "id" is safe to send again.`
      : `Nothing from line ${this.next} on was sent.`;
    if (this.next === 1 && !last) return new Failure(message, ["Nothing was sent."], status);
    const advice = `To go on from there, add --from-line ${this.next}.`;
    return new Failure(message, [`${this.summary()} ${rest}`, advice], status);
  }
}

export async function emitStandardInput(client: Client, fromLine: number, json: boolean): Promise<void> {
  const stream = new EmitStream(client, fromLine, json);
  const interrupt = () => exitWith(stream.failure("Interrupted.", EXIT.interrupted));
  process.once("SIGINT", interrupt).once("SIGTERM", interrupt);
  await stream.send(process.stdin);
}
