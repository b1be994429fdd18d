import { type ComponentType, Suspense } from "react";
import { ImportQuestion } from "../declarations/import-question.tsx";
import { lazyExport } from "../ui/lazy-export.ts";
import { CommandPalette } from "./actions/command-palette.tsx";
import { NodeSearch } from "./add-node/node-search.tsx";
import type { ViewState } from "./draft/editor.ts";
import { useEditor, useView } from "./draft/hooks.ts";
import { RenameQuestion } from "./rename-question.tsx";

const loadStart = () => import("./test-run/start-dialog.tsx");

// The two that are typed into the moment that they open are not lazy, or the first keys would go astray.
const DIALOGS: Record<NonNullable<ViewState["dialog"]>, ComponentType<{ onClose(): void }>> = {
  commands: CommandPalette,
  shortcuts: lazyExport(
    () => import("./actions/shortcut-sheet.tsx"),
    (module) => module.ShortcutSheet,
  ),
  test: lazyExport(loadStart, (module) => module.TestDialog),
  run: lazyExport(loadStart, (module) => module.RunDialog),
  publish: lazyExport(
    () => import("./versions/publish-dialog.tsx"),
    (module) => module.PublishDialog,
  ),
  extract: lazyExport(
    () => import("./extract-dialog.tsx"),
    (module) => module.ExtractDialog,
  ),
  history: lazyExport(
    () => import("./versions/history-dialog.tsx"),
    (module) => module.HistoryDialog,
  ),
};

export function Dialogs() {
  const { view, readOnly } = useEditor();
  const search = useView((state) => state.search);
  const name = useView((state) => state.dialog);
  const Dialog = name && DIALOGS[name];
  return (
    <>
      {search && !readOnly && <NodeSearch request={search} />}
      <Suspense>{Dialog && <Dialog onClose={() => view.setState({ dialog: undefined })} />}</Suspense>
      <ImportQuestion />
      <RenameQuestion />
    </>
  );
}
