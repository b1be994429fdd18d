import { wireFault } from "@signalbox/nodes";
import { type CardPin, isData, isSource } from "../../graph/card-shape.ts";
import { edgeFrom } from "../../graph/wiring.ts";
import type { Commands } from "./commands.ts";
import type { Editor, PinOfNode } from "./editor.ts";

const inFlowOrder = (one: PinOfNode, other: PinOfNode) =>
  isSource(one.pin) ? ([one, other] as const) : ([other, one] as const);

export function findPin(editor: Editor, node: string, id: string | null | undefined): PinOfNode | undefined {
  const pin = editor
    .shapes()
    .shapes.get(node)
    ?.pins.find((candidate) => candidate.id === id);
  return pin && { node, pin };
}

/** Why two pins cannot be wired, in either order. */
export function wireRefusal(one: PinOfNode, other: PinOfNode): string | undefined {
  if (isData(one.pin) !== isData(other.pin)) {
    return "An arrow says what runs next and a dot carries a value. Connect arrows to arrows, and dots to dots.";
  }
  if (isSource(one.pin) === isSource(other.pin)) {
    return `Both pins ${isSource(one.pin) ? "lead out" : "lead in"}. A wire goes from the right side of one card to the left side of another.`;
  }
  if (!isData(one.pin)) return undefined;
  if (one.node === other.node) return "A node cannot read its own output: it has none until it has run.";
  const [from, to] = inFlowOrder(one, other);
  const fault = wireFault(from.pin.type, to.pin.type);
  return fault && `${from.pin.label} does not fit ${to.pin.label}. ${fault}`;
}

export function connectPins(commands: Commands, one: PinOfNode, other: PinOfNode): void {
  const [from, to] = inFlowOrder(one, other);
  if (isData(from.pin))
    commands.connectData({ from: from.node, output: from.pin.path, to: to.node, input: to.pin.path });
  else commands.connect(edgeFrom(from.node, from.pin.path[0] ?? "out", to.node));
}

/** The pins of a card that face this pin, whether or not their types fit. */
export const facingPins = (from: CardPin, pins: CardPin[]): CardPin[] =>
  pins.filter((pin) => isData(pin) === isData(from) && isSource(pin) !== isSource(from));

/** The pin that a wire takes when only the node is chosen: of the same name, else the first that fits. It replaces no data wire. */
export function bestPin(from: PinOfNode, node: string, pins: CardPin[]): PinOfNode | undefined {
  const fitting = facingPins(from.pin, pins).filter(
    (pin) => !(pin.kind === "input" && pin.wired) && !wireRefusal(from, { node, pin }),
  );
  const pin = (isData(from.pin) && fitting.find(({ label }) => label === from.pin.label)) || fitting[0];
  return pin && { node, pin };
}
