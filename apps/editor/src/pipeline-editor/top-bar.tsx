import { LIMITS } from "@signalbox/model";
import { Link } from "@tanstack/react-router";
import { ChevronRight, Ellipsis } from "lucide-react";
import { PipelineMenuItems } from "../pipelines/pipeline-actions.tsx";
import { Badge } from "../ui/badge.tsx";
import { IconButton } from "../ui/button.tsx";
import { Menu, MenuSeparator } from "../ui/menu.tsx";
import { usePageTitle } from "../ui/page.tsx";
import { ActionButton, ActionIcon, ActionItem } from "./actions/action-controls.tsx";
import { focusCanvas } from "./add-node/places.ts";
import { useDocument, useEditor } from "./draft/hooks.ts";
import { UnsavedSignalNotice } from "./panel/signal/unsaved-signal-notice.tsx";
import { SaveStatus } from "./save-status.tsx";
import { useSession } from "./saving/session.ts";

function Standing() {
  const { version, unpublishedChanges, halted, archived } = useSession().pipeline;
  return (
    <>
      {version === null ? (
        <Badge>Draft</Badge>
      ) : (
        <Badge tone={unpublishedChanges ? "neutral" : "success"}>
          {unpublishedChanges ? `Version ${version}, with changes` : `Version ${version} is published`}
        </Badge>
      )}
      {halted && <Badge tone="warning">Halted</Badge>}
      {archived && <Badge tone="warning">Archived</Badge>}
    </>
  );
}

function NameInput() {
  const { commands, readOnly, pipelineId } = useEditor();
  const name = useDocument(({ file }) => file.name);
  return (
    <input
      aria-label="Pipeline name"
      className="field-sizing-content -ml-1.5 h-7 min-w-16 truncate rounded-md px-1.5 font-semibold text-base hover:bg-hover focus:bg-surface"
      maxLength={LIMITS.nameLength}
      placeholder={pipelineId}
      readOnly={readOnly}
      value={name}
      onChange={(event) => commands.setName(event.target.value)}
      onKeyDown={({ key }) => (key === "Enter" || key === "Escape") && focusCanvas()}
    />
  );
}

export function TopBar() {
  const { pipeline, editor, autosave } = useSession();
  const name = useDocument(({ file }) => file.name) || pipeline.id;
  usePageTitle(name);

  async function requireSaved() {
    if ((await autosave.flush()) === undefined)
      throw new Error("The draft is not saved yet, so this would leave out your changes.");
  }

  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b bg-surface px-2 py-1.5">
      <ActionIcon action="palette" className="max-lg:hidden" disabled={editor.readOnly} />
      <div className="flex min-w-0 flex-1 basis-64 items-center gap-2">
        <Link
          to="/pipelines"
          className="flex shrink-0 items-center gap-2 rounded-sm text-muted hover:text-ink max-lg:hidden"
        >
          Pipelines
          <ChevronRight className="size-3.5" />
        </Link>
        <h1 className="sr-only">{name}</h1>
        <NameInput />
        <Standing />
        {editor.readOnly ? <Badge>Read only</Badge> : <SaveStatus />}
        <UnsavedSignalNotice />
      </div>
      <div className="flex">
        <ActionIcon action="undo" />
        <ActionIcon action="redo" className="max-sm:hidden" />
        <ActionIcon action="commands" className="max-sm:hidden" />
        <ActionIcon action="settings" />
        <Menu trigger={<IconButton label="More" icon={Ellipsis} />}>
          <ActionItem action="history" />
          <ActionItem action="import" />
          <PipelineMenuItems pipeline={{ ...pipeline, name }} beforeAction={requireSaved} />
          <MenuSeparator />
          <ActionItem action="shortcuts" />
        </Menu>
      </div>
      <ActionButton action="test">Test</ActionButton>
      <ActionButton action="run">Run</ActionButton>
      <ActionButton action="publish" variant="primary" icon={undefined}>
        Publish
      </ActionButton>
    </header>
  );
}
