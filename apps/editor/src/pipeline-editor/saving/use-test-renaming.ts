import { useEffect } from "react";
import { changeTests } from "../../saved-tests/stored-tests.ts";
import { messageOf } from "../../ui/format.ts";
import { toast } from "../../ui/toast.tsx";
import type { Session } from "./session.ts";
import { createTestRenamer } from "./test-renamer.ts";

/** Keeps the pipeline's tests in step with its nodes' names. Call it before `useSaving`, which may bring back a rename. */
export function useTestRenaming({ editor: { pipelineId, store }, autosave }: Session): void {
  useEffect(() => {
    const renamer = createTestRenamer(
      pipelineId,
      (change) => changeTests(pipelineId, change),
      (error) => toast.error(`The tests do not have the node's new name yet. ${messageOf(error)}`),
    );
    const stopFollowing = store.subscribe(({ file }, before) => renamer.follow(before.file, file));
    const stopRetrying = autosave.state.subscribe(({ is }) => is === "saved" && renamer.flush());
    return () => {
      stopFollowing();
      stopRetrying();
    };
  }, [pipelineId, store, autosave]);
}
