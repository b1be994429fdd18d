import { type Declarations, isSameJson, type PipelineFile } from "@signalbox/model";
import { type Contents, KINDS, type Kind, samePipeline } from "./contents.ts";
import type { LastSync } from "./last-sync.ts";

/** One pipeline, signal, Model or list of tests, in the folder (`here`) and on the server (`there`). */
export interface Comparison {
  kind: Kind;
  name: string;
  here: object | undefined;
  there: object | undefined;
  same: boolean;
  /** Since the two last agreed; undefined if they never did. */
  changedHere: boolean | undefined;
  changedThere: boolean | undefined;
}

export function compare(folder: Contents, server: Contents, declarations: Declarations, last: LastSync): Comparison[] {
  return KINDS.flatMap((kind) =>
    [...new Set([...folder[kind].keys(), ...server[kind].keys()])].sort().map((name) => {
      const [here, there] = [folder[kind].get(name), server[kind].get(name)];
      const same =
        kind === "pipelines" && here && there
          ? samePipeline(here as PipelineFile, there as PipelineFile, declarations)
          : isSameJson(here, there);
      const changedHere = last.changed({ kind, name }, "here", here);
      return { kind, name, here, there, same, changedHere, changedThere: last.changed({ kind, name }, "there", there) };
    }),
  );
}
