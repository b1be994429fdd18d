import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJson } from "@signalbox/model/file";
import type { Kind } from "./contents.ts";
import { replaceFile } from "./replace-file.ts";

const FOLDER = ".signalbox-sync";

type Side = "here" | "there";
type Digests = Record<string, Record<Side, string>>;
interface Item {
  kind: Kind;
  name: string;
}

const digestOf = (value: unknown) => hash("sha256", JSON.stringify(value ?? null)).slice(0, 32);

/**
 * What a folder and a server each held when they last agreed, which tells whose change a difference is. It describes
 * this one copy of the folder, so it keeps itself out of git.
 */
export class LastSync {
  private readonly path: string;
  private readonly digests: Digests;

  constructor(folder: string, url: string) {
    this.path = join(folder, FOLDER, `${digestOf(url)}.json`);
    const named = `${this.path}, which can be deleted,`;
    this.digests = existsSync(this.path) ? (readJson(readFileSync(this.path), named) as Digests) : {};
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
