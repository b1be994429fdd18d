import { isNodeId } from "@signalbox/expressions";
import { LIMITS, type PipelineFile } from "@signalbox/model";

/** Hands out names that are not taken: `wait`, then `wait2`, `wait3`. */
export function nameSource(taken: Iterable<string>): (wanted: string) => string {
  const used = new Set(taken);
  const lastNumber = new Map<string, number>();
  return (wanted) => {
    const stem = wanted.replace(/\d{1,9}$/, "");
    let name = wanted;
    while (used.has(name)) {
      const number = (lastNumber.get(stem) ?? 1) + 1;
      lastNumber.set(stem, number);
      name = `${stem}${number}`;
    }
    used.add(name);
    return name;
  };
}

/** Why a node cannot have this name. */
export function nodeNameFault(file: PipelineFile, id: string, name: string): string | undefined {
  if (name === id) return undefined;
  if (name === "") return "A node needs a name.";
  if (name.length > LIMITS.nameLength) return `A name has at most ${LIMITS.nameLength} characters.`;
  if (file.nodes.some((node) => node.id === name)) return `Another node is already called "${name}".`;
  if (isNodeId(name)) return undefined;
  return isNodeId(`${name}_`)
    ? `"${name}" has a meaning of its own in expressions. Choose another name.`
    : "Use letters, digits and _, and begin with a letter, so that expressions can refer to it.";
}
