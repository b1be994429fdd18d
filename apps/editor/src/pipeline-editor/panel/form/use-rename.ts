import { Fault } from "@signalbox/model";
import { type NameInFile, planRename } from "@signalbox/nodes";
import { registry } from "../../../graph/registry.ts";
import { useSession } from "../../saving/session.ts";

/** Gives a function that renames something of the open pipeline, or gives the reason why it cannot. */
export function useRename(): (rename: Omit<NameInFile, "pipeline"> & { node?: string }) => string | Promise<boolean> {
  const { editor, renamer } = useSession();
  return (named) => {
    const rename = { ...named, pipeline: editor.pipelineId } as NameInFile;
    try {
      planRename(rename, editor.store.getState().file, editor.view.getState().existing, registry);
    } catch (error) {
      if (error instanceof Fault) return error.message;
      throw error;
    }
    return renamer.rename(rename);
  };
}
