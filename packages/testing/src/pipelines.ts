import { randomBytes } from "node:crypto";
import type { Edge, JsonObject, PipelineFile } from "@signalbox/model";

/** Nodes by id, each its type with its config. */
export type NodeSketches = Record<string, { type: string } & JsonObject>;

export const unique = (prefix: string): string => prefix + randomBytes(5).toString("hex");
export const milliseconds = (value: number) => ({ value, unit: "milliseconds" });
export const ONE_DAY = { value: 1, unit: "days" };

function edgesAlong(path: string): Edge[] {
  const [first = "", ...rest] = path.split(/\s*->\s*/);
  let [from = "", pin] = first.split(":");
  return rest.map((stop) => {
    const [to = "", nextPin] = stop.split(":");
    const edge = pin ? { from, pin, to } : { from, to };
    [from, pin] = [to, nextPin];
    return edge;
  });
}

/** `graph({ start: { type: "manual" }, … }, "start -> hold -> done", "hold:timeout -> late")` */
export function graph(sketches: NodeSketches, ...paths: string[]): PipelineFile {
  const nodes = Object.entries(sketches).map(([id, { type, ...config }]) => ({ id, type, config }));
  return { format: 1, name: "Test pipeline", nodes, edges: paths.flatMap(edgesAlong) };
}

/** A Manual Start named `start`, then these nodes one after the other. */
export function sequence(sketches: NodeSketches, ...paths: string[]): PipelineFile {
  const all = { start: { type: "manual" }, ...sketches };
  return graph(all, Object.keys(all).join(" -> "), ...paths);
}

/** Finishes with the payload that it was started with. */
export const echoing = (): PipelineFile => sequence({ done: { type: "finish", output: "{{ start.payload }}" } });

/** Parks at `hold` for the signal, on the start payload's `key`, and finishes with the signal's payload. */
export const waitingFor = (signal: string, config: JsonObject = {}): PipelineFile =>
  sequence({
    hold: {
      type: "long-wait",
      signal,
      key: "{{ start.payload.key }}",
      timeout: ONE_DAY,
      continueOnTimeout: true,
      ...config,
    },
    done: { type: "finish", output: "{{ hold.payload }}" },
  });
