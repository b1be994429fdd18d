import { type Json, notFound } from "@signalbox/model";
import type { EnvEntry } from "../catalog/catalog.ts";
import type { Command } from "../state/run-batch.ts";
import { changeCatalog } from "./change-catalog.ts";

export const setEnv =
  (name: string, value: Json): Command<EnvEntry> =>
  (read) => {
    const entry = { value, setAt: read.now };
    const change = changeCatalog(read, "env", name, entry);
    return (write) => {
      change(write);
      return entry;
    };
  };

export const deleteEnv =
  (name: string): Command<void> =>
  (read) => {
    if (!read.catalog.env.has(name)) throw notFound("environment value", name);
    return changeCatalog(read, "env", name, null);
  };
