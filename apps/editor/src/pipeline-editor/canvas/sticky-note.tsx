import { type NodeProps, NodeResizer } from "@xyflow/react";
import { useCallback } from "react";
import type { NoteNode } from "../../graph/flow-elements.ts";
import { focusCanvas } from "../add-node/places.ts";
import { useEditor, useView } from "../draft/hooks.ts";

export function StickyNote({ data: { note }, selected }: NodeProps<NoteNode>) {
  const { commands, view } = useEditor();
  const isEdited = useView(({ editedNote }) => editedNote === note.id);
  const focusAtEnd = useCallback((field: HTMLTextAreaElement | null) => {
    field?.focus({ preventScroll: true });
    field?.setSelectionRange(field.value.length, field.value.length);
  }, []);
  return (
    <>
      {isEdited ? (
        // React Flow hands the text on a moment late, which would move the caret of a controlled field.
        <textarea
          ref={focusAtEnd}
          aria-label="Note"
          placeholder="Write a note…"
          className="note nodrag nopan nowheel block w-full resize-none overflow-y-auto placeholder:text-muted"
          defaultValue={note.text}
          onChange={(event) => commands.editNote(note.id, { text: event.target.value })}
          onKeyDown={({ key }) => key === "Escape" && focusCanvas()}
          onBlur={() => view.setState({ editedNote: undefined })}
        />
      ) : (
        <div className="note">{note.text || <span className="text-muted">Double-click to write</span>}</div>
      )}
      <NodeResizer
        isVisible={selected}
        minWidth={128}
        minHeight={48}
        lineClassName="border-transparent"
        handleClassName="size-2 rounded-xs"
        onResizeEnd={(_, { x, y, width, height }) =>
          commands.editNote(note.id, { position: { x, y }, size: { width, height } })
        }
      />
    </>
  );
}
