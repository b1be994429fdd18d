import { RENAMED_THINGS } from "@signalbox/nodes";
import { useStore } from "zustand";
import { RenameReportView } from "../declarations/rename-report.tsx";
import { ConfirmDialog } from "../ui/dialog.tsx";
import { useSession } from "./saving/session.ts";

export function RenameQuestion() {
  const { question } = useStore(useSession().renamer.state);
  if (!question) return null;
  const { rename, report, answer } = question;
  return (
    <ConfirmDialog
      size="md"
      title={`Rename the ${RENAMED_THINGS[rename.kind]} “${rename.from}” to “${rename.to}”?`}
      description="All of these change together."
      confirmLabel="Rename"
      onOpenChange={() => answer(false)}
      onConfirm={() => answer(true)}
    >
      <RenameReportView rename={rename} report={report} />
    </ConfirmDialog>
  );
}
