import { useInternalNode, ViewportPortal } from "@xyflow/react";
import { Plus, Trash2 } from "lucide-react";
import { CARD } from "../../graph/card-shape.ts";
import type { Wire } from "../../graph/flow-elements.ts";
import { TOOLBAR } from "../../graph/zoom-controls.tsx";
import { IconButton } from "../../ui/button.tsx";
import { afterSelection } from "../add-node/insertion.ts";
import { focusCanvas } from "../add-node/places.ts";
import type { PinOfNode } from "../draft/editor.ts";
import { useDocument, useEditor } from "../draft/hooks.ts";

function NextNodeButton({ from }: { from: PinOfNode }) {
  const { view } = useEditor();
  const position = useInternalNode(from.node)?.position;
  if (!position) return null;
  return (
    <div
      className="nopan pointer-events-auto absolute flex -translate-y-1/2 items-center"
      style={{ left: position.x + CARD.width + 11, top: position.y + from.pin.y }}
    >
      <span className="w-3 border-line-strong border-t-2 border-dotted" />
      <IconButton
        label="Add the next node"
        shortcut="Tab"
        icon={Plus}
        variant="secondary"
        size="sm"
        tabIndex={-1}
        className="size-6 rounded-full"
        onClick={() => view.setState({ search: { from } })}
      />
    </div>
  );
}

function WireTools({ wire }: { wire: Wire }) {
  const { commands, view } = useEditor();
  const [source, target] = [useInternalNode(wire.source)?.position, useInternalNode(wire.target)?.position];
  if (!source || !target || !wire.data) return null;
  const left = (source.x + CARD.width + target.x) / 2;
  const top = wire.data.lane ?? (source.y + wire.data.sourceY + target.y + wire.data.targetY) / 2;
  const remove = () => {
    commands.removeSelection();
    focusCanvas();
  };
  return (
    <div className={`${TOOLBAR} nopan pointer-events-auto -translate-x-1/2 -translate-y-[130%]`} style={{ left, top }}>
      {!wire.data.color && (
        <IconButton
          size="sm"
          label="Insert a node"
          shortcut="Tab"
          icon={Plus}
          onClick={() => view.setState({ search: { wire: wire.id } })}
        />
      )}
      <IconButton size="sm" label="Remove the wire" shortcut="Del" icon={Trash2} onClick={remove} />
    </div>
  );
}

/** What can be done next, right beside the one node or wire that is selected. */
export function SelectionTools({ wires }: { wires: Wire[] }) {
  const editor = useEditor();
  const selected = useDocument(({ selection }) => selection).wires;
  const { from } = afterSelection(editor);
  const wire = selected.size === 1 ? wires.find(({ id }) => selected.has(id)) : undefined;
  return (
    <ViewportPortal>
      {from && !from.pin.wired && <NextNodeButton from={from} />}
      {wire && <WireTools wire={wire} />}
    </ViewportPortal>
  );
}
