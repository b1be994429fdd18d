import { renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A reader sees the old file or the new one, never a part. */
export function replaceFile(path: string, text: string): void {
  const unfinished = join(dirname(path), `.signalbox-${process.pid}.tmp`);
  writeFileSync(unfinished, text);
  renameSync(unfinished, path);
}
