import { useMutation, useQuery } from "@tanstack/react-query";
import { LoaderCircle, Radio } from "lucide-react";
import { api } from "../../../api/client.ts";
import { Button } from "../../../ui/button.tsx";
import { messageOf } from "../../../ui/format.ts";
import { toast } from "../../../ui/toast.tsx";
import { useSession } from "../../saving/session.ts";
import { useForm } from "../form/form-context.ts";

const POLL_MS = 700;

/** Listens for one request to the draft's webhook, and pins it as the node's sample. */
export function CaptureRequest() {
  const { editor, autosave } = useSession();
  const { nodeId } = useForm();
  const params = { id: editor.pipelineId, node: nodeId };
  const begin = useMutation({
    async mutationFn() {
      // The server looks the node up in the draft that it has.
      await autosave.flush();
      return api.request("POST /api/pipelines/:id/captures/:node", { params });
    },
  });
  const listening = begin.data;
  const poll = useQuery({
    queryKey: ["capture", params, listening?.expiresAt],
    enabled: listening !== undefined,
    refetchInterval: POLL_MS,
    refetchIntervalInBackground: true,
    gcTime: 0,
    async queryFn({ signal }) {
      const { outputs } = await api.request("GET /api/pipelines/:id/captures/:node", { params, signal });
      if (outputs) {
        // Headers carry credentials and signatures, which must not end up in a file that is exported.
        editor.commands.setPinned(nodeId, { ...outputs, headers: {} });
        editor.captureSample(nodeId, outputs);
        toast.success("The request is captured. Its fields are now data pins.");
        begin.reset();
      }
      return null;
    },
  });

  if (!listening || poll.error) {
    return (
      <>
        <Button size="sm" icon={Radio} className="self-start" busy={begin.isPending} onClick={() => begin.mutate()}>
          Capture a sample request
        </Button>
        {poll.error && <p className="text-warning text-xs">{messageOf(poll.error)}</p>}
      </>
    );
  }
  return (
    <div className="flex flex-col gap-2 rounded-lg bg-info-soft p-3 text-xs">
      <div className="flex items-center gap-2">
        <LoaderCircle className="size-3.5 shrink-0 animate-spin text-info" />
        <p className="flex-1">Waiting for a request to this URL. If it is published, the request also starts a run.</p>
        <Button size="sm" onClick={() => begin.reset()}>
          Stop
        </Button>
      </div>
    </div>
  );
}
