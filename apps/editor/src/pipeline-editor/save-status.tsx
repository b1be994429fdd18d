import { Check, CircleAlert, CloudOff, LoaderCircle } from "lucide-react";
import { useStore } from "zustand";
import { Button } from "../ui/button.tsx";
import { ToneIcon } from "../ui/callout.tsx";
import { cn } from "../ui/cn.ts";
import { toast } from "../ui/toast.tsx";
import { laidOut } from "./actions/transfer.ts";
import { useSession } from "./saving/session.ts";
import { replaceWithUndoOffer } from "./saving/undo-offer.ts";
import { describeDiff, diffFiles } from "./versions/diff.ts";

const LOOKS = {
  saved: { label: "Saved", icon: Check, className: "text-faint" },
  saving: { label: "Saving…", icon: LoaderCircle, className: "text-faint [&>svg]:animate-spin" },
  offline: { label: "Offline: kept in this browser", icon: CloudOff, className: "text-warning" },
  unanswered: { label: "No reply: kept in this browser", icon: CloudOff, className: "text-warning" },
  refused: { label: "Not saved", icon: CircleAlert, className: "text-danger" },
  stale: { label: "Not saved", icon: CircleAlert, className: "text-warning" },
  behind: { label: "Out of date", icon: CircleAlert, className: "text-warning" },
};

export function SaveStatus() {
  const { autosave, editor } = useSession();
  const { is } = useStore(autosave.state);
  const hasEdits = useStore(editor.store, autosave.isDirty);
  const { label, icon: Icon, className } = LOOKS[is === "stale" && !hasEdits ? "behind" : is];
  return (
    <span data-save-status className={cn("flex shrink-0 items-center gap-1 text-xs", className)}>
      <Icon className="size-3.5" />
      {label}
    </span>
  );
}

const BANNER = "flex shrink-0 flex-wrap items-center gap-2 border-b px-4 py-2";

/** Says why the draft is not being saved, when that needs the author. */
export function SaveBanner() {
  const { autosave, editor } = useSession();
  const state = useStore(autosave.state);
  if (state.is === "refused") {
    return (
      <p role="alert" className={cn(BANNER, "bg-danger-soft")}>
        <ToneIcon tone="danger" />
        The draft was not saved. {state.reason}
      </p>
    );
  }
  if (state.is !== "stale") return null;
  const { theirs } = state;
  function loadTheirs() {
    replaceWithUndoOffer(
      editor.store,
      () => autosave.resolve(theirs, laidOut(editor, theirs.draft)),
      (undo) => toast("The other version is loaded.", undo),
    );
  }
  if (editor.readOnly) {
    return (
      <p role="alert" className={cn(BANNER, "bg-info-soft")}>
        <ToneIcon tone="info" />
        This pipeline has changed. Reload the page to see it as it is now.
      </p>
    );
  }
  return (
    <div role="alert" className={cn(BANNER, "bg-warning-soft")}>
      <ToneIcon tone="warning" />
      <p className="min-w-0 flex-1">
        <strong className="font-semibold">This pipeline was changed in another tab or by someone else.</strong> Their
        version, against yours: {describeDiff(diffFiles(editor.store.getState().file, theirs.draft, editor.pipelineId))}
        . Nothing is saved until you choose.
      </p>
      <Button size="sm" onClick={loadTheirs}>
        Load theirs
      </Button>
      <Button size="sm" onClick={() => autosave.resolve(theirs)}>
        Keep mine
      </Button>
    </div>
  );
}
