import type { ReactFlowProps } from "@xyflow/react";
import { useMemo } from "react";
import { CARD, isData, isSource } from "../../graph/card-shape.ts";
import type { CanvasNode, Wire } from "../../graph/flow-elements.ts";
import { toast } from "../../ui/toast.tsx";
import { cardAt, pointOf, useCanvasPlaces } from "../add-node/places.ts";
import { NOTHING_SELECTED } from "../draft/document-store.ts";
import type { Editor, PinOfNode } from "../draft/editor.ts";
import { useEditor } from "../draft/hooks.ts";
import { bestPin, connectPins, facingPins, findPin, wireRefusal } from "../draft/wire-rules.ts";

/** A wire that is let go on a card, beside its pins, takes the pin that fits. Gives the reason if none does. */
function dropOnCard(editor: Editor, from: PinOfNode, node: string): string | undefined {
  const pins = editor.shapes().shapes.get(node)?.pins ?? [];
  const to = bestPin(from, node, pins);
  if (to) return void connectPins(editor.commands, from, to);
  const [pin] = facingPins(from.pin, pins);
  if (pin)
    return wireRefusal(from, { node, pin }) ?? `Drop the wire on the pin of ${node} whose wire it should replace.`;
  if (isData(from.pin)) return `${node} has no pin that ${isSource(from.pin) ? "takes" : "gives"} a value.`;
  return isSource(from.pin)
    ? `${node} is a trigger: it starts a run, so nothing leads into it.`
    : `Nothing runs after ${node}.`;
}

/** Drawing, dropping and selecting wires. */
export function useWiring(): ReactFlowProps<CanvasNode, Wire> {
  const editor = useEditor();
  const places = useCanvasPlaces();
  return useMemo(
    () => ({
      connectOnClick: false,
      connectionRadius: 16,
      isValidConnection({ source, sourceHandle, target, targetHandle }) {
        const [from, to] = [findPin(editor, source, sourceHandle), findPin(editor, target, targetHandle)];
        return Boolean(from && to && !wireRefusal(from, to));
      },
      onConnectEnd(event, { fromHandle, toHandle }) {
        const from = fromHandle && findPin(editor, fromHandle.nodeId, fromHandle.id);
        if (!from) return;
        const to = toHandle && findPin(editor, toHandle.nodeId, toHandle.id);
        const point = pointOf(event);
        const card = to ? to.node : cardAt(point);
        if (card === undefined) {
          if (!document.elementFromPoint(point.x, point.y)?.closest(".react-flow")) return;
          return editor.view.setState({
            search: { from, at: places.held(point, isSource(from.pin) ? 0 : CARD.width) },
          });
        }
        // Letting go where the wire began calls it off.
        if (card === from.node && (!to || isSource(to.pin) === isSource(from.pin))) return;
        const refusal = to ? wireRefusal(from, to) : dropOnCard(editor, from, card);
        if (refusal) toast.error(refusal);
        else if (to) connectPins(editor.commands, from, to);
      },
      onNodeClick({ target }, { id }) {
        const from = findPin(editor, id, (target as HTMLElement).dataset.handleid);
        if (from) editor.view.setState({ search: { from } });
      },
      onEdgeClick({ shiftKey, ctrlKey, metaKey }, { id }) {
        const others = shiftKey || ctrlKey || metaKey ? editor.store.getState().selection.wires : [];
        editor.store.select({ ...NOTHING_SELECTED, wires: new Set([...others, id]) });
      },
    }),
    [editor, places],
  );
}
