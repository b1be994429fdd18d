const WIDTH = 120;
const INDENT = "  ";

/** JSON with as much on each line as fits, so that a step is a line. `lead` is what its first line begins with. */
export function laidOut(value: unknown, indent = "", lead = indent): string {
  // A line break inside a text is written as `\n`, so each real one is layout.
  const flat = JSON.stringify(value, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
  if (typeof value !== "object" || value === null) return lead + flat;
  if (lead.length + flat.length < WIDTH && !("steps" in value || lead.endsWith('"steps": '))) return lead + flat;
  const inner = indent + INDENT;
  const lines = Object.entries(value).flatMap(([name, field]) =>
    field === undefined
      ? []
      : laidOut(field, inner, Array.isArray(value) ? inner : `${inner}${JSON.stringify(name)}: `),
  );
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return `${lead}${open}\n${lines.join(",\n")}\n${indent}${close}`;
}
