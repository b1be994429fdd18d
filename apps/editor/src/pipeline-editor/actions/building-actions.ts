import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  Move,
  Navigation,
  Network,
  Pencil,
  Redo2,
  Scissors,
  SquareDashed,
  SquareDashedMousePointer,
  SquarePlus,
  StickyNote,
  TextCursorInput,
  Trash2,
  Undo2,
  Workflow,
} from "lucide-react";
import { NOTE_PREFIX } from "../../graph/flow-elements.ts";
import { freeSpot } from "../../graph/placement.ts";
import type { Point } from "../../graph/wiring.ts";
import { toast } from "../../ui/toast.tsx";
import { afterSelection } from "../add-node/insertion.ts";
import type { Action, ActionContext } from "./action.ts";
import { nudge, step, tidy } from "./arranging.ts";
import { chordText } from "./keys.ts";
import { pasteText, selectionText } from "./transfer.ts";

const DIRECTIONS: Record<string, Point> = {
  ArrowRight: { x: 1, y: 0 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const directionOf = (chord = ""): Point => DIRECTIONS[chord.replace("Shift+", "")] ?? { x: 0, y: 0 };

const selectionIn = ({ editor }: ActionContext) => editor.store.getState().selection;
const hasCards = (context: ActionContext) => selectionIn(context).nodes.size + selectionIn(context).notes.size > 0;

/** Browsers keep the clipboard from menus on a page that is not served over HTTPS, and may ask the user first. */
async function withClipboard(chord: string, work: (clipboard: Clipboard) => Promise<void>) {
  try {
    await work(navigator.clipboard);
  } catch {
    toast(`The browser keeps its clipboard from this menu. Press ${chordText(chord)} instead.`);
  }
}

export const BUILDING_ACTIONS = {
  addNode: {
    label: "Add or connect a node",
    icon: SquarePlus,
    keys: ["Tab"],
    onCanvas: true,
    edits: true,
    run: ({ editor }) => editor.view.setState({ search: afterSelection(editor) }),
  },
  addNote: {
    label: "Add a sticky note",
    icon: StickyNote,
    keys: ["N"],
    onCanvas: true,
    edits: true,
    run({ editor: { store, view, commands }, places }) {
      // Notes lie behind cards, so a new one goes where none hides it.
      const id = commands.addNote(freeSpot(store.getState().file, places.underPointer(), view.getState().declarations));
      view.setState({ editedNote: id, revealed: { node: NOTE_PREFIX + id } });
    },
  },
  edit: {
    label: "Edit the selection",
    icon: Pencil,
    keys: ["Enter"],
    onCanvas: true,
    run(context) {
      const [editedNote] = selectionIn(context).notes;
      context.editor.view.setState(editedNote === undefined ? { panelFocus: {} } : { editedNote });
    },
  },
  rename: {
    label: "Rename the node",
    icon: TextCursorInput,
    keys: ["F2"],
    edits: true,
    enabled: (context) => selectionIn(context).nodes.size === 1,
    // No field has this name, so the focus goes to the panel's first control.
    run: ({ editor }) => editor.view.setState({ panelFocus: { field: "" } }),
  },
  undo: {
    label: "Undo",
    icon: Undo2,
    keys: ["Mod+Z"],
    edits: true,
    enabled: ({ editor }) => editor.store.getState().past.length > 0,
    run: ({ editor }) => editor.commands.undo(),
  },
  redo: {
    label: "Redo",
    icon: Redo2,
    keys: ["Mod+Shift+Z", "Mod+Y"],
    edits: true,
    enabled: ({ editor }) => editor.store.getState().future.length > 0,
    run: ({ editor }) => editor.commands.redo(),
  },
  copy: {
    label: "Copy",
    icon: Copy,
    keys: ["Mod+C"],
    native: true,
    enabled: hasCards,
    run: ({ editor }) => withClipboard("Mod+C", (clipboard) => clipboard.writeText(selectionText(editor) ?? "")),
  },
  cut: {
    label: "Cut",
    icon: Scissors,
    keys: ["Mod+X"],
    native: true,
    edits: true,
    enabled: hasCards,
    run: ({ editor }) =>
      withClipboard("Mod+X", (clipboard) =>
        clipboard.writeText(selectionText(editor) ?? "").then(editor.commands.removeSelection),
      ),
  },
  paste: {
    label: "Paste",
    icon: ClipboardPaste,
    keys: ["Mod+V"],
    native: true,
    edits: true,
    run({ editor, places }) {
      const at = places.underPointer();
      void withClipboard("Mod+V", async (clipboard) => pasteText(editor, await clipboard.readText(), at));
    },
  },
  duplicate: {
    label: "Duplicate",
    icon: CopyPlus,
    keys: ["Mod+D"],
    edits: true,
    enabled: hasCards,
    run: ({ editor }) => editor.commands.duplicateSelection(),
  },
  extract: {
    label: "Extract to a pipeline",
    icon: Workflow,
    keys: ["Shift+X"],
    onCanvas: true,
    edits: true,
    enabled: (context) => selectionIn(context).nodes.size > 0,
    run: ({ editor }) => editor.view.setState({ dialog: "extract" }),
  },
  remove: {
    label: "Delete",
    icon: Trash2,
    keys: ["Delete", "Backspace"],
    edits: true,
    enabled: (context) => hasCards(context) || selectionIn(context).wires.size > 0,
    run: ({ editor }) => editor.commands.removeSelection(),
  },
  tidy: {
    label: "Tidy the layout",
    icon: Network,
    keys: ["Shift+T"],
    edits: true,
    run: ({ editor, zoom }) => tidy(editor) && zoom.fitSoon(),
  },
  selectAll: {
    label: "Select all",
    icon: SquareDashedMousePointer,
    keys: ["Mod+A"],
    onCanvas: true,
    run: ({ editor }) => editor.commands.selectAll(),
  },
  selectNothing: {
    label: "Select nothing",
    icon: SquareDashed,
    keys: ["Escape"],
    onCanvas: true,
    run: ({ editor }) => editor.commands.select([]),
  },
  step: {
    label: "Select the next node that way",
    icon: Navigation,
    keys: Object.keys(DIRECTIONS),
    onCanvas: true,
    unlisted: true,
    run: ({ editor }, chord) => step(editor, directionOf(chord)),
  },
  nudge: {
    label: "Move the selection",
    icon: Move,
    keys: Object.keys(DIRECTIONS).map((key) => `Shift+${key}`),
    onCanvas: true,
    edits: true,
    unlisted: true,
    run: ({ editor }, chord) => nudge(editor, directionOf(chord)),
  },
} satisfies Record<string, Action>;
