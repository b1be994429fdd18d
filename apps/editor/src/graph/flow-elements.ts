import type { Note, PipelineFile, Problem } from "@signalbox/model";
import { type Edge as FlowEdge, type Node as FlowNode, type NodeHandle, Position } from "@xyflow/react";
import {
  CARD,
  type CardPin,
  type CardShape,
  closedShape,
  type GraphShapes,
  isSource,
  type PinKind,
  pinForPath,
  pinId,
} from "./card-shape.ts";
import { createRouter, type Detour } from "./detour.ts";
import type { ChangeKind, GraphOverlay, NodeMark } from "./overlay.ts";
import { typeColor } from "./type-color.ts";
import { undoNodesOf } from "./undo-branches.ts";
import { dataWireId, edgeId, nodesById, type Point, pinOf } from "./wiring.ts";

export type CardNode = FlowNode<
  {
    shape: CardShape;
    mark?: NodeMark;
    dimmed: boolean;
    problems?: Problem[];
    parked?: number;
    pinned: boolean;
    undoes?: boolean;
  },
  "card"
>;
export type NoteNode = FlowNode<{ note: Note }, "note">;
export type CanvasNode = CardNode | NoteNode;

export type WireLook = "plain" | "taken" | "dimmed" | "aimed" | "related" | ChangeKind;
export type Wire = FlowEdge<
  {
    look: WireLook;
    /** Only data wires have a colour. */
    color?: string;
    /** A data wire that would pass behind other cards, and seem to be theirs. It is folded into a tag. */
    long: boolean;
    /** Where the two pins sit on their cards. */
    undoes?: boolean;
    sourceY: number;
    targetY: number;
  } & Partial<Detour>,
  "wire"
>;

const NOTE_SIZE = { width: 224, height: 128 };
export const NOTE_PREFIX = "note:";
const PIN_SIZE = 8;

const handles = new WeakMap<CardShape, NodeHandle[]>();

/** With these, React Flow can draw wires to cards that it does not render. */
function handlesOf(shape: CardShape): NodeHandle[] {
  const known =
    handles.get(shape) ??
    shape.pins.map((pin): NodeHandle => {
      const box = { id: pin.id, y: pin.y - PIN_SIZE / 2, width: PIN_SIZE, height: PIN_SIZE };
      return isSource(pin)
        ? { ...box, type: "source", position: Position.Right, x: CARD.width - PIN_SIZE / 2 }
        : { ...box, type: "target", position: Position.Left, x: -PIN_SIZE / 2 };
    });
  handles.set(shape, known);
  return known;
}

interface NodeFacts {
  overlay?: GraphOverlay;
  problems?: ReadonlyMap<string, Problem[]>;
  parked?: ReadonlyMap<string, number>;
  selectedNodes?: ReadonlySet<string>;
  selectedNotes?: ReadonlySet<string>;
  /** The card that shows all of its pins. */
  opened?: string;
  /** The kind of pin that a wire is being drawn from. Cards with a spare pin that could take it open too. */
  drawing?: string;
}

const FACING: Record<string, PinKind> = { in: "exit", exit: "in", input: "output", output: "input" };
const ORIGIN: Point = { x: 0, y: 0 };

export function canvasNodes(file: PipelineFile, { shapes }: GraphShapes, facts: NodeFacts): CanvasNode[] {
  const notes = (file.notes ?? []).map((note): NoteNode => {
    const size = note.size ?? NOTE_SIZE;
    const selected = facts.selectedNotes?.has(note.id) ?? false;
    const id = NOTE_PREFIX + note.id;
    return { id, type: "note", position: note.position, ...size, measured: size, selected, zIndex: -1, data: { note } };
  });
  const sought = facts.drawing && FACING[facts.drawing];
  const cards = [...nodesById(file)].flatMap(([id, node]): CardNode[] => {
    const whole = shapes.get(id);
    if (!whole) return [];
    const isOpen = id === facts.opened || (sought && whole.pins.some(({ spare, kind }) => spare && kind === sought));
    const shape = isOpen ? whole : closedShape(whole);
    const size = { width: CARD.width, height: shape.height };
    const mark = facts.overlay?.get(id);
    const selected = facts.selectedNodes?.has(id) ?? false;
    const data = {
      shape,
      mark,
      dimmed: facts.overlay !== undefined && !mark,
      problems: facts.problems?.get(id),
      undoes: undoNodesOf(file).has(id),
      parked: facts.parked?.get(id),
      pinned: node.pinned !== undefined && shape.definition?.callsOutside !== undefined,
    };
    const place = { position: node.position ?? ORIGIN, ...size, measured: size, zIndex: selected ? 1 : 0 };
    return [{ id, type: "card", ...place, handles: handlesOf(shape), selected, data }];
  });
  return [...notes, ...cards];
}

interface WireFacts {
  overlay?: GraphOverlay;
  /** Looks for particular wires, by id. */
  looks?: ReadonlyMap<string, WireLook>;
  selectedWires?: ReadonlySet<string>;
  /** Their data wires stand out. */
  selectedNodes?: ReadonlySet<string>;
  hideData?: boolean;
}

export function canvasWires(file: PipelineFile, { shapes, wires }: GraphShapes, facts: WireFacts): Wire[] {
  const drawn = new Map<string, Wire>();
  const untouched = facts.overlay ? "dimmed" : "plain";

  const positionOf = (id: string) => nodesById(file).get(id)?.position ?? ORIGIN;
  const pinPoint = (id: string, pin: CardPin) => ({
    x: positionOf(id).x + (isSource(pin) ? CARD.width : 0),
    y: positionOf(id).y + pin.y,
  });
  const route = createRouter(
    [...shapes].map(([id, { closedHeight }]) => ({ ...positionOf(id), width: CARD.width, height: closedHeight })),
  );

  function draw(id: string, ends: { from: string; to: string }, pins: [string?, string?], look: WireLook) {
    const [source, target] = [shapes.get(ends.from), shapes.get(ends.to)];
    const from = source?.pins.find((pin) => pin.id === pins[0]);
    const to = target?.pins.find((pin) => pin.id === pins[1]);
    if (!source || !target || !from || !to) return;
    const [start, end] = [pinPoint(ends.from, from), pinPoint(ends.to, to)];
    const detour = from.kind === "exit" ? route(start, end) : undefined;
    drawn.set(id, {
      id,
      type: "wire",
      source: ends.from,
      sourceHandle: from.id,
      target: ends.to,
      targetHandle: to.id,
      selectable: false,
      selected: facts.selectedWires?.has(id) ?? false,
      data: {
        look: facts.looks?.get(id) ?? look,
        color: from.kind === "output" ? typeColor(from.type) : undefined,
        long: from.kind === "output" && (end.x < start.x || end.x - start.x > CARD.width),
        undoes: from.kind === "exit" && (from.path[0] === "undo" || undoNodesOf(file).has(ends.from)),
        sourceY: from.y,
        targetY: to.y,
        lane: detour?.lane,
        sidestep: detour?.sidestep,
      },
    });
  }

  const dataPin = (node: string, kind: "input" | "output", path: string[]) =>
    pinForPath(shapes.get(node)?.pins.filter((pin) => pin.kind === kind) ?? [], path)?.id;
  for (const wire of facts.hideData ? [] : wires) {
    const pins: [string?, string?] = [dataPin(wire.from, "output", wire.output), dataPin(wire.to, "input", wire.input)];
    const isRelated = facts.selectedNodes?.has(wire.from) || facts.selectedNodes?.has(wire.to);
    draw(dataWireId(wire), wire, pins, isRelated ? "related" : untouched);
  }
  for (const edge of file.edges) {
    const taken = facts.overlay?.get(edge.from)?.pins?.includes(pinOf(edge));
    draw(edgeId(edge), edge, [pinId("exit", [pinOf(edge)]), pinId("in")], taken ? "taken" : untouched);
  }
  // Tags lie over the wires that cross them.
  return [...drawn.values()].sort((one, other) => Number(one.data?.long) - Number(other.data?.long));
}

/** For two objects with the same fields. It runs for every element at every keystroke, so it allocates nothing. */
function differ<Fields extends object>(one: Fields, other: Fields, ignored?: ReadonlySet<string>): boolean {
  for (const name in one) if (one[name] !== other[name] && !ignored?.has(name)) return true;
  return false;
}
const MADE_ANEW = new Set(["data", "measured"]);

/** React Flow works through all that is a new object, so each element that is as it was stays, and so does their list. */
export function createKeeper<Element extends CanvasNode | Wire>(): (elements: Element[]) => Element[] {
  let [list, kept] = [[] as Element[], new Map<string, Element>()];
  return (elements) => {
    const stable = elements.map((element) => {
      const old = kept.get(element.id);
      if (!old || differ<object>(old.data ?? {}, element.data ?? {})) return element;
      return differ(old, element, MADE_ANEW) ? { ...element, data: old.data } : old;
    });
    if (stable.length === list.length && stable.every((element, index) => element === list[index])) return list;
    [list, kept] = [stable, new Map(stable.map((element) => [element.id, element]))];
    return list;
  };
}
