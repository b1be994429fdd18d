import { tidyPositions } from "../../graph/layout.ts";
import { GRID } from "../../graph/placement.ts";
import type { Point } from "../../graph/wiring.ts";
import { selectionOf } from "../draft/document-store.ts";
import type { Editor } from "../draft/editor.ts";
import { fragmentOf, topLeftOf } from "../draft/fragment.ts";

/** Lays out the selected nodes if there are several, else all. Says whether it was all. */
export function tidy({ store, commands, shapes }: Editor): boolean {
  const { file, selection } = store.getState();
  const part = selection.nodes.size > 1 ? fragmentOf(file, selection) : file;
  if (part.nodes.length === 0) return false;
  commands.move({ nodes: tidyPositions(part, shapes().shapes, topLeftOf({ ...part, notes: [] })) });
  return part === file;
}

export function nudge({ store, commands }: Editor, direction: Point): void {
  const { file, selection } = store.getState();
  const { nodes, notes = [] } = fragmentOf(file, selection);
  const stepped = (items: { id: string; position?: Point }[]) =>
    new Map(
      items.map(({ id, position: { x, y } = { x: 0, y: 0 } }) => [
        id,
        { x: x + direction.x * GRID, y: y + direction.y * GRID },
      ]),
    );
  commands.move({ nodes: stepped(nodes), notes: stepped(notes) }, "nudge");
}

/** Selects the nearest node or note in a direction; with nothing selected, the first node. */
export function step(editor: Editor, direction: Point): void {
  const { file, selection } = editor.store.getState();
  const items = [
    ...file.nodes.map(({ id, position }) => ({ id, position, isNote: false })),
    ...(file.notes ?? []).map(({ id, position }) => ({ id, position, isNote: true })),
  ];
  const origin = items.find(({ id, isNote }) => (isNote ? selection.notes : selection.nodes).has(id))?.position;
  let next = origin ? undefined : items[0];
  let least = Number.POSITIVE_INFINITY;
  for (const item of items) {
    if (!origin || !item.position) continue;
    const [dx, dy] = [item.position.x - origin.x, item.position.y - origin.y];
    const ahead = dx * direction.x + dy * direction.y;
    const distance = ahead + 2 * Math.abs(dx * direction.y + dy * direction.x);
    if (ahead > 0 && distance < least) [next, least] = [item, distance];
  }
  if (next?.isNote) editor.store.select(selectionOf([], [next.id]));
  else if (next) editor.reveal(next.id);
}
