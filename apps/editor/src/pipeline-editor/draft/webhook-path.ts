import type { JsonObject } from "@signalbox/model";
import { registry } from "../../graph/registry.ts";

/** 128 random bits: without a signature, the path is all that guards a webhook. */
export const unguessablePath = (): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The config of a new node, with a path of its own if it listens at one. */
export function withFreshPath(type: string, config: JsonObject | undefined): JsonObject | undefined {
  const fields = Object.entries(registry.get(type)?.fields ?? {});
  const [name] = fields.find(([, field]) => field.control.kind === "webhook-path") ?? [];
  return name === undefined ? config : { [name]: unguessablePath(), ...config };
}
