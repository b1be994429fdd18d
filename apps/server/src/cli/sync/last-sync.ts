import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Kind } from "./contents.ts";

const FOLDER = ".signalbox-sync";

type Side = "here" | "there";
interface Item {
  kind: Kind;
  name: string;
}

const digestOf = (value: unknown) => hash("sha256", JSON.stringify(value ?? null)).slice(0, 32);

/** A reader sees the old file or the new one, never a part. */
export function replaceFile(path: string, text: string): void {
  const unfinished = join(dirname(path), `.signalbox-${process.pid}.tmp`);
  writeFileSync(unfinished, text);
  renameSync(unfinished, path);
}

/**
 * What a folder and a server each held when they last agreed, which tells whose change a difference is. It describes
 * this one copy of the folder, so it keeps itself out of git.
 */
export class LastSync {
  private readonly path: string;
  private readonly digests: Record<string, Record<Side, string>>;

  constructor(folder: string, url: string) {
    this.path = join(folder, FOLDER, `${digestOf(url)}.json`);
    this.digests = existsSync(this.path) ? JSON.parse(readFileSync(this.path, "utf8")) : {};
  }

  /** Undefined if they never agreed on this item. */
  changed({ kind, name }: Item, side: Side, value: unknown): boolean | undefined {
    const known = this.digests[`${kind}/${name}`];
    return known && known[side] !== digestOf(value);
  }

  agree({ kind, name }: Item, here: unknown, there: unknown): void {
    this.digests[`${kind}/${name}`] = { here: digestOf(here), there: digestOf(there) };
  }

  /** Gives a remark if it could not be kept, as in a folder that is read-only. */
  save(): string[] {
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(join(dirname(this.path), ".gitignore"), "*\n");
      replaceFile(this.path, JSON.stringify(this.digests));
      return [];
    } catch (error) {
      return [`The next push or pull will not know of this one: ${(error as Error).message}`];
    }
  }
}
