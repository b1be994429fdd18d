import { Copy, MousePointer2, StickyNote, Trash2, Workflow } from "lucide-react";
import { type KeyboardEvent, Suspense, useEffect, useRef } from "react";
import { nodesById } from "../graph/wiring.ts";
import { Button } from "../ui/button.tsx";
import { cn } from "../ui/cn.ts";
import { EmptyState, Loading } from "../ui/empty-state.tsx";
import { formatCount } from "../ui/format.ts";
import { lazyExport } from "../ui/lazy-export.ts";
import { focusCanvas } from "./add-node/places.ts";
import { useDocument, useEditor, useView } from "./draft/hooks.ts";
import { usePreferences } from "./draft/preferences.ts";

const Panel = lazyExport(
  () => import("./panel/panel.tsx"),
  (module) => module.Panel,
);

const CONTROL =
  ':is(input:not([type="hidden"], [aria-hidden]), textarea, select, [contenteditable="true"], [role="combobox"])';
/** The panel and its fields load on first use, so they may be a moment late. */
const FRAMES_TO_WAIT = 120;

/** The control of a field, by its dotted path, or of the nearest field around it. With no field, of the first. */
function findControl(panel: HTMLElement, field: string | undefined): HTMLElement | null {
  const wrappers = [...panel.querySelectorAll<HTMLElement>("[data-field]")];
  const wrapper =
    field === undefined ? wrappers[0] : wrappers.findLast(({ dataset }) => `${field}.`.startsWith(`${dataset.field}.`));
  return wrapper
    ? (wrapper.querySelector(CONTROL) ?? wrapper.querySelector("button:not([aria-pressed])"))
    : panel.querySelector(CONTROL);
}

function Several({ count }: { count: number }) {
  const { commands, view, readOnly } = useEditor();
  const hasNodes = useDocument(({ selection }) => selection.nodes.size > 0);
  const actions = (
    <div className="flex flex-wrap justify-center gap-2">
      <Button icon={Copy} onClick={commands.duplicateSelection}>
        Duplicate
      </Button>
      <Button icon={Trash2} onClick={commands.removeSelection}>
        Delete
      </Button>
      {hasNodes && (
        <Button icon={Workflow} onClick={() => view.setState({ dialog: "extract" })}>
          Extract to a pipeline
        </Button>
      )}
    </div>
  );
  return count === 1 ? (
    <EmptyState icon={StickyNote} title="Sticky note" action={!readOnly && actions}>
      Double-click it to write, and drag a corner to resize it. Runs ignore notes.
    </EmptyState>
  ) : (
    <EmptyState icon={MousePointer2} title={`${formatCount(count)} selected`} action={!readOnly && actions}>
      Drag them together, or copy them and paste them into any pipeline.
    </EmptyState>
  );
}

export function SidePanel() {
  const { readOnly } = useEditor();
  const aside = useRef<HTMLElement>(null);
  const count = useDocument(({ selection }) => selection.nodes.size + selection.notes.size);
  const nodeId = useDocument(
    ({
      file,
      selection: {
        nodes: [first],
      },
    }) => (first !== undefined && nodesById(file).has(first) ? first : undefined),
  );

  const { pipelineSettings: showsSettings, widePanel } = usePreferences();

  const request = useView(({ panelFocus }) => panelFocus);
  useEffect(() => {
    if (!request) return;
    let frame = 0;
    const attempt = (left: number) => {
      const control = aside.current && findControl(aside.current, request.field);
      control?.focus();
      if (control instanceof HTMLInputElement) control.select();
      // A stand-in passes the focus on to the editor beside it.
      const arrived = control?.parentElement?.contains(document.activeElement);
      if (!arrived && left > 0) frame = requestAnimationFrame(() => attempt(left - 1));
    };
    attempt(FRAMES_TO_WAIT);
    return () => cancelAnimationFrame(frame);
  }, [request]);

  function leaveOnEscape({ key, defaultPrevented, target }: KeyboardEvent) {
    if (key === "Escape" && !defaultPrevented && aside.current?.contains(target as Node)) focusCanvas();
  }

  return (
    <aside
      ref={aside}
      aria-label="Settings"
      hidden={count === 0 && !showsSettings}
      className={cn(
        "flex min-h-0 shrink-0 flex-col border-l bg-surface max-md:h-1/2 max-md:w-auto max-md:border-t",
        widePanel ? "w-[min(44rem,45vw)]" : "w-80 2xl:w-96",
      )}
      onKeyDown={leaveOnEscape}
    >
      <fieldset disabled={readOnly} className="flex min-h-0 min-w-0 flex-1 flex-col">
        <Suspense fallback={<Loading />}>
          {count === 0 || (count === 1 && nodeId !== undefined) ? <Panel nodeId={nodeId} /> : <Several count={count} />}
        </Suspense>
      </fieldset>
    </aside>
  );
}
