import type { PipelineFile, PipelineNode } from "@signalbox/model";
import { NODE_DEFINITIONS } from "@signalbox/nodes";
import type { Scenario } from "@signalbox/rehearsal";
import { type NodeRename, withNodeRenamed } from "@signalbox/rehearsal/renaming";
import { nodesById } from "../../graph/wiring.ts";

const sameCard = (one: PipelineNode, other: PipelineNode) =>
  one.type === other.type && one.position?.x === other.position?.x && one.position?.y === other.position?.y;

/** Read from the files, so that an undo, a restored version and recovered edits count as well as the command. */
function renamesBetween(pipeline: string, before: PipelineFile, after: PipelineFile): NodeRename[] {
  if (before.nodes === after.nodes || before.nodes.length !== after.nodes.length) return [];
  return before.nodes.flatMap((old, index) => {
    const node = after.nodes[index];
    if (!node || node.id === old.id || !sameCard(node, old)) return [];
    const isRename = !nodesById(after).has(old.id) && !nodesById(before).has(node.id);
    return isRename ? { pipeline, type: node.type, from: old.id, to: node.id } : [];
  });
}

const namesNewName = (test: Scenario, rename: NodeRename) =>
  JSON.stringify(withNodeRenamed(test, { ...rename, from: rename.to, to: "" }, NODE_DEFINITIONS)) !==
  JSON.stringify(test);

/** Carries the renames of a pipeline's nodes into its stored tests, in order. */
export function createTestRenamer(
  pipeline: string,
  changeTests: (change: (tests: Scenario[]) => Scenario[]) => Promise<void>,
  onError: (error: unknown) => void,
) {
  const owed: NodeRename[] = [];
  /** A test that had the new name already is left alone by the rename, and so by the rename that takes it back. */
  const spared = new Map<string, string[]>();
  let underWay = Promise.resolve();

  async function carryOwed(): Promise<void> {
    for (let rename = owed[0]; rename; rename = owed[0]) {
      const [forth, back] = [`${rename.from} ${rename.to}`, `${rename.to} ${rename.from}`];
      await changeTests((tests) => {
        const ahead = tests.filter((test) => namesNewName(test, rename)).map(({ name }) => name);
        const left = new Set([...ahead, ...(spared.get(back) ?? [])]);
        spared.set(forth, ahead);
        return tests.map((test) => (left.has(test.name) ? test : withNodeRenamed(test, rename, NODE_DEFINITIONS)));
      });
      spared.delete(back);
      owed.shift();
    }
  }

  /** A rename that could not be stored stays owed until the next call. */
  function flush(): Promise<void> {
    underWay = underWay.then(carryOwed).catch(onError);
    return underWay;
  }

  return {
    flush,
    follow(before: PipelineFile, after: PipelineFile): void {
      const renames = renamesBetween(pipeline, before, after);
      owed.push(...renames);
      if (renames.length > 0) void flush();
    },
  };
}
