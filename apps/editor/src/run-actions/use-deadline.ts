import { useMutation } from "@tanstack/react-query";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";

/** Moves a wait's deadline to a time, or to "now". */
export const useDeadline = (runId: string, wait: string, onMoved?: () => void) =>
  useMutation({
    mutationFn: (deadline: string) =>
      api.request("POST /api/runs/:id/waits/:wait/deadline", { params: { id: runId, wait }, body: { deadline } }),
    onSuccess: onMoved,
    onSettled: refreshShown,
  });
