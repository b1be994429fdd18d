import { Readable } from "node:stream";
import type { Json } from "@signalbox/model";
import { listInSlices } from "../../../server/list-in-slices.ts";
import { type Bytes, type CallMemory, SMALL_BYTES } from "../../../server/memory.ts";
import type { Clock } from "../../../server/time-limit.ts";
import { tooLarge } from "./connection.ts";

export type Texts = (string | null)[];

/** A result's rows as PostgreSQL gives them. All but the last few are kept out of memory, as lines of JSON. */
export class RowTexts {
  /** About that of the rows as JSON. */
  size = 0;
  private latest: Texts[] = [];
  private sizeOfEarlier = 0;
  private earlier: { lines: Readable; kept: Promise<Bytes> } | undefined;

  constructor(
    private readonly socket: Pick<Readable, "pause" | "resume">,
    private readonly memory: CallMemory,
    private readonly clock: Clock,
    private readonly onError: (error: unknown) => void,
  ) {}

  add(texts: Texts, size: number): void {
    this.latest.push(texts);
    this.size += size;
    if (this.size - this.sizeOfEarlier <= SMALL_BYTES) return;
    if (!this.earlier) {
      const lines = new Readable({ read: () => this.socket.resume() });
      this.earlier = { lines, kept: this.memory.receive(lines, this.clock) };
      this.earlier.kept.catch(this.onError);
    }
    if (!this.earlier.lines.push(`${JSON.stringify(this.latest)}\n`)) this.socket.pause();
    this.latest = [];
    this.sizeOfEarlier = this.size;
  }

  /** No more rows will come. */
  end(): void {
    this.earlier?.lines.push(null);
    this.socket.resume();
  }

  /** Waits until there is room for all the rows, and only then makes them. */
  async map<Row extends Json>(toRow: (texts: Texts) => Row | Promise<Row>): Promise<Row[]> {
    if (!this.earlier) return Promise.all(this.latest.map(toRow));
    const kept = await this.earlier.kept;
    await this.memory.hold(this.size);
    const rows = await listInSlices(this.rowsIn(await kept.read(), toRow));
    if (!rows) throw tooLarge();
    return rows;
  }

  private *rowsIn<Row>(lines: Buffer, toRow: (texts: Texts) => Row): Iterable<Row> {
    for (let from = 0, end = lines.indexOf("\n"); end >= 0; from = end + 1, end = lines.indexOf("\n", from)) {
      for (const texts of JSON.parse(lines.toString("utf8", from, end)) as Texts[]) yield toRow(texts);
    }
    yield* this.latest.map(toRow);
  }
}
