import type { PipelineFile } from "@signalbox/model";

/** Whether two files differ in nothing that the checks or the cards read, as after a drag, but for the `ignored` node. */
export function sameLogic(one: PipelineFile, other: PipelineFile, ignored?: string): boolean {
  if (one === other) return true;
  if (one.edges !== other.edges || one.settings !== other.settings || one.name !== other.name) return false;
  if (one.nodes.length !== other.nodes.length) return false;
  return one.nodes.every(({ id, type, label, config, pinned }, index) => {
    const twin = other.nodes[index];
    return (
      id === twin?.id &&
      type === twin.type &&
      (id === ignored || (label === twin.label && config === twin.config && pinned === twin.pinned))
    );
  });
}
