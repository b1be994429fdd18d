import { visit } from "jsonc-parser";
import { Fault } from "../fault.ts";
import type { Json } from "../json.ts";
import { readJson, toText } from "./read-json.ts";

/** `JSON.parse` keeps only the last of two fields with one name, which would silently drop edges or a timeout. */
export function refuseRepeatedFields(source: string | Uint8Array, what: string): void {
  const open: Set<string>[] = [];
  visit(toText(source, what), {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(name, _offset, _length, line, column) {
      const names = open.at(-1) as Set<string>;
      if (names.has(name)) {
        const second = `the second time at line ${line + 1}, column ${column + 1}`;
        const message = `${what} gives ${JSON.stringify(name.slice(0, 80))} twice in one object, ${second}. Keep one.`;
        throw new Fault("duplicate-field", message, 400);
      }
      names.add(name);
    },
  });
}

/** Reads a file that people edit and merge: a pipeline or its tests. */
export function readWrittenJson(source: string | Uint8Array): Json {
  const value = readJson(source);
  refuseRepeatedFields(source, "The file");
  return value;
}
