import { isJsonObject, type Json } from "@signalbox/model";
import type { Identifier } from "acorn";
import { GLOBAL_ROOTS } from "../library/index.ts";
import { type Path, pathExpression } from "./paths.ts";
import { type Arrow, arrowBinding, Resolved, resolveTemplate } from "./resolve.ts";
import { hasExpression, parseTemplate, withEdits } from "./template.ts";

type Renames = ReadonlyMap<string, string>;

/** The new name of each identifier that changes. A parameter that would capture a new name gives way. */
function newNames({ references, parameters }: Resolved, renames: Renames): Map<Identifier, string> {
  const names = new Map<Identifier, string>();
  const capturing = new Map<Arrow, Set<string>>();
  for (const { root, within } of references) {
    const name = renames.get(root.name);
    if (name === undefined || name === root.name) continue;
    names.set(root, name);
    for (let arrow = arrowBinding(name, within); arrow; arrow = arrowBinding(name, arrow.outer)) {
      capturing.set(arrow, (capturing.get(arrow) ?? new Set<string>()).add(name));
    }
  }
  const mentioned = [...references.map(({ root }) => root), ...parameters.keys()];
  const taken = new Set([...mentioned.map(({ name }) => name), ...names.values()]);
  const spares = new Map<string, string>();
  for (const [mention, arrow] of parameters) {
    if (!capturing.get(arrow)?.has(mention.name)) continue;
    let spare = spares.get(mention.name);
    for (let n = 2; spare === undefined; n++) if (!taken.has(mention.name + n)) spare = mention.name + n;
    spares.set(mention.name, spare);
    taken.add(spare);
    names.set(mention, spare);
  }
  return names;
}

function renameInText(text: string, renames: Renames): string {
  let result = "";
  let done = 0;
  for (const embedded of parseTemplate(text).embedded) {
    if (!embedded.tree) continue;
    // Which other nodes hide a global is not known here, and must not look like an error.
    const expression = new Resolved(embedded.tree, embedded, { names: GLOBAL_ROOTS });
    if (expression.error) continue;
    for (const [{ start, end, name }, newName] of [...newNames(expression, renames)].sort(
      ([a], [b]) => a.start - b.start,
    )) {
      result += text.slice(done, embedded.offset + start);
      result += expression.shorthands.has(start) ? `${name}: ${newName}` : newName;
      done = embedded.offset + end;
    }
  }
  return result + text.slice(done);
}

/** Rewrites references in every string of a value. An expression with an error is kept as it is. */
export function renameReferences(value: Json, renames: Renames): Json {
  if (typeof value === "string") return hasExpression(value) ? renameInText(value, renames) : value;
  if (Array.isArray(value)) {
    const items = value.map((item) => renameReferences(item, renames));
    return items.every((item, index) => item === value[index]) ? value : items;
  }
  if (!isJsonObject(value)) return value;
  const fields = Object.entries(value).map(([name, field]) => [name, renameReferences(field, renames)] as const);
  return fields.every(([name, field]) => field === value[name]) ? value : Object.fromEntries(fields);
}

/** Writes another path in place of each one for which `replacement` gives one. */
export function replaceReferences(text: string, replacement: (path: Path) => Path | null): string {
  const edits = resolveTemplate(text, { names: GLOBAL_ROOTS }).resolved.flatMap(({ references, offset, shorthands }) =>
    references.flatMap(({ root, path, end }) => {
      const other = replacement(path);
      if (!other) return [];
      const [from, to] = [offset + root.start, offset + end];
      // In `(a.b).c`, a bracket that opens before the path closes within it.
      const brackets = text.slice(from, to).replace(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\([^()]*\)|[^)]/gs, "");
      return {
        from,
        to,
        text: (shorthands.has(root.start) ? `${root.name}: ` : "") + pathExpression(other) + brackets,
      };
    }),
  );
  return withEdits(text, edits);
}
