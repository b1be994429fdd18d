import { LIMITS } from "@signalbox/model/limits";

const NEWLINE = 0x0a;

/**
 * The lines that each read completes. So a file comes in large batches, and a slow writer's line at once. They stay
 * bytes, which readline would not allow: it replaces what is not UTF-8, and holds a line of any length.
 */
export async function* lineBatches(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer[]> {
  let unfinished: Buffer[] = [];
  let unfinishedSize = 0;
  for await (const chunk of input) {
    const lines: Buffer[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      lines.push(Buffer.concat([...unfinished, chunk.subarray(start, end)]));
      [unfinished, unfinishedSize, start] = [[], 0, end + 1];
    }
    unfinished.push(chunk.subarray(start));
    unfinishedSize += chunk.length - start;
    if (lines.length > 0) yield lines;
    // The reader refuses this much of it, so the rest need not be read.
    if (unfinishedSize > LIMITS.valueBytes) break;
  }
  if (unfinishedSize > 0) yield [Buffer.concat(unfinished)];
}
