import { pathExpression } from "@signalbox/expressions";
import type { Declarations, Edge, Json, JsonObject, Note, PipelineFile, PipelineSettings } from "@signalbox/model";
import {
  type DataWire,
  type Extraction,
  type NameInFile,
  type NodeDefinition,
  nameSource,
  planRename,
  withField,
} from "@signalbox/nodes";
import { registry } from "../../graph/registry.ts";
import { nodesById, type Point } from "../../graph/wiring.ts";
import { type ConfigPath, withConfig, withNode } from "./config-edits.ts";
import { type DocumentStore, type Escort, NOTHING_SELECTED, type Selection, selectionOf } from "./document-store.ts";
import { fragmentOf, topLeftOf, withDistinctIds, withFragment } from "./fragment.ts";
import { moved, withEdge, withoutNodes, withoutNotes, withoutWires, withSplice } from "./graph-edits.ts";
import { withFreshPath } from "./webhook-path.ts";

export interface Moves {
  nodes: ReadonlyMap<string, Point>;
  notes?: ReadonlyMap<string, Point>;
}

const DUPLICATE_OFFSET = 48;

export type Commands = ReturnType<typeof createCommands>;

/** Every edit of a pipeline, by name. The mouse, the keyboard, menus and the side panel all call these. */
export function createCommands(pipelineId: string, store: DocumentStore) {
  const file = () => store.getState().file;
  const edit = (edited: PipelineFile, gesture?: string) => store.change({ file: edited, gesture });

  function remove({ nodes, notes, wires }: Selection) {
    const edited = withoutNotes(withoutNodes(withoutWires(file(), wires), nodes), notes);
    store.change({ file: edited, selection: NOTHING_SELECTED });
  }

  return {
    undo: store.undo,
    redo: store.redo,
    together: store.together,

    select: (ids: Iterable<string>) => store.select(selectionOf(ids)),
    selectAll: () =>
      store.select(
        selectionOf(
          nodesById(file()).keys(),
          file().notes?.map(({ id }) => id),
        ),
      ),

    /** Gives the new node's id. */
    addNode({ type, initial }: Pick<NodeDefinition, "type" | "initial">, position: Point): string {
      const id = nameSource(nodesById(file()).keys())(initial.id);
      const config = withFreshPath(type, initial.config);
      const node = { id, type, ...(initial.label && { label: initial.label }), position, ...(config && { config }) };
      store.change(withFragment(pipelineId, file(), { format: 1, name: "", nodes: [node], edges: [] }, position));
      return id;
    },
    removeNodes: (ids: Iterable<string>) => remove(selectionOf(ids)),
    removeWires: (ids: Iterable<string>) => edit(withoutWires(file(), new Set(ids))),
    removeSelection: () => remove(store.getState().selection),
    move({ nodes, notes = new Map() }: Moves, gesture?: string) {
      const placed = withField(file(), "nodes", moved(file().nodes, nodes));
      edit(withField(placed, "notes", placed.notes && moved(placed.notes, notes)), gesture);
    },

    connect: (edge: Edge) => edit(withEdge(file(), edge)),
    splice: (wire: string, nodeId: string) => edit(withSplice(file(), wire, nodeId)),
    connectData: ({ from, output, to, input }: DataWire) =>
      edit(withConfig(file(), to, input, `{{ ${pathExpression([from, ...output])} }}`)),

    paste: (fragment: PipelineFile, at: Point, existing?: Declarations) =>
      store.change(withFragment(pipelineId, file(), fragment, at, existing)),
    duplicateSelection() {
      const fragment = fragmentOf(file(), store.getState().selection);
      if (fragment.nodes.length === 0 && !fragment.notes) return;
      const { x, y } = topLeftOf(fragment);
      store.change(withFragment(pipelineId, file(), fragment, { x: x + DUPLICATE_OFFSET, y: y + DUPLICATE_OFFSET }));
    },

    setConfig: (id: string, path: ConfigPath, value: Json | undefined) =>
      edit(withConfig(file(), id, path, value), JSON.stringify([id, ...path])),
    setLabel: (id: string, label: string) =>
      edit(
        withNode(file(), id, (node) => withField(node, "label", label || undefined)),
        `label ${id}`,
      ),
    setPinned: (id: string, outputs: JsonObject | undefined) =>
      edit(
        withNode(file(), id, (node) => withField(node, "pinned", outputs)),
        `pinned ${id}`,
      ),
    /** This file's part of a rename. Throws a Fault if it cannot be made. */
    rename(rename: NameInFile, existing: Declarations, escort?: Escort) {
      const renamed = planRename(rename, file(), existing, registry).follow(pipelineId, file()).file;
      const { selection } = store.getState();
      const nodes = [...selection.nodes].map((id) => (rename.kind === "node" && id === rename.from ? rename.to : id));
      store.change({ file: renamed, selection: { ...selection, nodes: new Set(nodes) }, escort });
    },
    takeExtraction: ({ caller, call }: Extraction) => store.change({ file: caller, selection: selectionOf([call]) }),
    makeIdsDistinct: () => edit(withDistinctIds(file())),

    addNote(position: Point): string {
      const notes = file().notes ?? [];
      const id = nameSource(notes.map((note) => note.id))("note");
      store.change({
        file: { ...file(), notes: [...notes, { id, text: "", position }] },
        selection: selectionOf([], [id]),
      });
      return id;
    },
    editNote(id: string, fields: Partial<Omit<Note, "id">>) {
      const notes = file().notes?.map((note) => (note.id === id ? { ...note, ...fields } : note));
      edit(withField(file(), "notes", notes), "text" in fields ? `note ${id}` : undefined);
    },

    setName: (name: string) => edit(withField(file(), "name", name), "name"),
    setDescription: (text: string | undefined) =>
      edit(withField(file(), "description", text || undefined), "description"),
    setSettings(settings: PipelineSettings | undefined) {
      const set = Object.entries(settings ?? {}).filter(([, value]) => value !== undefined);
      edit(withField(file(), "settings", set.length > 0 ? Object.fromEntries(set) : undefined), "settings");
    },
    /** For an import or a restored version. It can be undone like any edit. */
    replaceFile: (replacement: PipelineFile) => store.change({ file: replacement, selection: NOTHING_SELECTED }),
  };
}
