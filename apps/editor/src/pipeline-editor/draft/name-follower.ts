import { asObject, isJsonObject, type JsonObject, type PipelineFile, type PipelineNode } from "@signalbox/model";
import { NODE_DEFINITIONS, variablesOf } from "@signalbox/nodes";
import { sameValue } from "../../expressions/value-text.ts";
import { nodesById } from "../../graph/wiring.ts";
import { withNode } from "./config-edits.ts";
import { type Renames, withRenamedFields } from "./field-references.ts";

const variablesIn = (node: PipelineNode) => variablesOf(node, NODE_DEFINITIONS);

/** The names that a node gives for others to read: the parameters of a trigger, or variables. */
function namesOf(node: PipelineNode): string[] {
  const params = node.config?.[NODE_DEFINITIONS.get(node.type)?.trigger?.paramsField ?? ""];
  return Array.isArray(params) ? params.map((param) => String(asObject(param).name)) : Object.keys(variablesIn(node));
}

/** The name that each of `after` had in `before`. Rows keep their order, except that an object puts numbers first. */
function formerNames(before: string[], after: string[]): (string | undefined)[] {
  const gone = before.filter((name) => !after.includes(name));
  if (before.length !== after.length) return after.map((name) => (before.includes(name) ? name : undefined));
  const isReordered = gone.length === 0 || [...before, ...after].some((name) => /^\d+$/.test(name));
  return isReordered ? after.map((name) => (before.includes(name) ? name : gone.shift())) : before;
}

const withKeys = (fields: JsonObject, renames: Renames): JsonObject =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [renames.get(name) ?? name, value]));

function withRenamedParams(file: PipelineFile, edited: PipelineNode, renames: Renames): PipelineFile {
  const declared = withNode(file, edited.id, ({ pinned }) =>
    isJsonObject(pinned?.payload)
      ? { ...edited, pinned: { ...pinned, payload: withKeys(pinned.payload, renames) } }
      : edited,
  );
  return { ...declared, nodes: declared.nodes.map((node) => withRenamedFields(node, [edited.id, "payload"], renames)) };
}

function withRenamedVariables(file: PipelineFile, edited: PipelineNode, renames: Renames): PipelineFile {
  const declared = withNode(file, edited.id, (node) => ({
    ...edited,
    config: { ...edited.config, values: { ...variablesIn(edited), ...withKeys(variablesIn(node), renames) } },
  }));
  // Readers stay with a variable that another node still sets.
  const kept = new Set(file.nodes.flatMap((node) => (node.id === edited.id ? [] : Object.keys(variablesIn(node)))));
  const followed = new Map([...renames].filter(([name]) => !kept.has(name)));
  return { ...declared, nodes: declared.nodes.map((node) => withRenamedFields(node, ["vars"], followed)) };
}

interface Typing {
  id: string;
  /** The file before the first keystroke, and after the latest. */
  base: PipelineFile;
  latest: PipelineFile;
  /** The name in `base` of each name in `latest`. A row that is new since then has none. */
  origins: ReadonlyMap<string, string | undefined>;
}

/**
 * Gives a function that takes the file before and after an edit of a node, and has readers follow a renamed parameter
 * or variable. Each keystroke is applied to the file as it was before the first, so that a name which passes through
 * another does not take that one's readers along.
 */
export function createNameFollower(): (before: PipelineFile, after: PipelineFile, id: string) => PipelineFile {
  let typing: Typing | undefined;
  return (before, after, id) => {
    const [old, edited] = [nodesById(before).get(id), nodesById(after).get(id)];
    if (!old || !edited) return after;
    const [had, has] = [namesOf(old), namesOf(edited)];
    const former = formerNames(had, has);
    if (has.every((name, index) => name === former[index])) return after;
    if (had.length !== has.length) {
      const origins = new Map(has.map((name, index) => [name, former[index]]));
      typing = has.length > had.length ? { id, base: before, latest: after, origins } : undefined;
      return after;
    }
    // Other names with other values, as when JSON is pasted, are other variables.
    const isKept = (name: string, index: number) =>
      sameValue(variablesIn(edited)[name], variablesIn(old)[former[index] ?? ""]);
    const setsVariables = NODE_DEFINITIONS.get(edited.type)?.variablesField !== undefined;
    if (setsVariables && !has.every(isKept)) return after;
    const ongoing = typing?.id === id && typing.latest === before ? typing : undefined;
    const base = ongoing?.base ?? before;
    const originOf = (name = "") => (ongoing ? ongoing.origins.get(name) : name);
    const origins = new Map(has.map((name, index) => [name, originOf(former[index])]));
    const renames = new Map(
      [...origins].flatMap(([name, origin]) => (origin && origin !== name ? [[origin, name]] : [])),
    );
    const latest = (setsVariables ? withRenamedVariables : withRenamedParams)(base, edited, renames);
    typing = { id, base, latest, origins };
    return latest;
  };
}
