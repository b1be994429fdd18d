import { useMutation } from "@tanstack/react-query";
import { toast } from "../ui/toast.tsx";
import { refreshShown } from "./live-updates.ts";

/** A dialog's change on the server. The dialog shows its error, and what was typed is forgotten with the dialog. */
export function useSaving<Result, Input = void>(
  save: (input: Input) => Promise<Result>,
  onSaved: (result: Result) => void,
  message?: (result: Result) => string,
) {
  return useMutation({
    mutationFn: save,
    onSuccess(result) {
      refreshShown();
      if (message) toast.success(message(result));
      onSaved(result);
    },
    meta: { quiet: true },
    gcTime: 0,
  });
}
