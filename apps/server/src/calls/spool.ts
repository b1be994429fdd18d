import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { type FileHandle, open, unlink } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import type { Bytes } from "@signalbox/nodes/server";

const CHUNK_BYTES = 65_536;

/** Bytes in a file that has no name, so that nothing is left of it however the server ends. */
export class Spool implements Bytes {
  length = 0;
  /** What may be only in the page cache. */
  unwritten = 0;

  private constructor(private readonly file: FileHandle) {}

  static async open(folder: string): Promise<Spool> {
    const path = join(folder, `spool-${randomUUID()}`);
    const file = await open(path, "wx+", 0o600);
    await unlink(path);
    return new Spool(file);
  }

  /** It only reaches the page cache, which is quicker than a trip through the thread pool. */
  append(chunk: Buffer): void {
    appendFileSync(this.file.fd, chunk);
    this.length += chunk.length;
    this.unwritten += chunk.length;
  }

  writeOut(): Promise<void> {
    this.unwritten = 0;
    return this.file.datasync();
  }

  read(): Promise<Buffer> {
    return this.slice(0, this.length);
  }

  stream(): Readable {
    return Readable.from(this.chunks(), { objectMode: false });
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private async *chunks(): AsyncGenerator<Buffer> {
    for (let from = 0; from < this.length; from += CHUNK_BYTES) {
      yield await this.slice(from, Math.min(CHUNK_BYTES, this.length - from));
    }
  }

  private async slice(from: number, length: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(length), 0, length, from);
    if (bytesRead < length) throw new Error("A temporary file was cut short.");
    return buffer;
  }
}
