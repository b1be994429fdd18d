import { useMutation } from "@tanstack/react-query";
import { LoaderCircle, Radio } from "lucide-react";
import { useEffect } from "react";
import { Button } from "../../../ui/button.tsx";
import { useSession } from "../../saving/session.ts";
import { useForm } from "../form/form-context.ts";
import { beginCapture, endCapture, resumeCapture, useCaptures } from "./sample-capture.ts";

/** Listens for one request to the draft's webhook, and pins it as the node's sample. */
export function CaptureRequest() {
  const session = useSession();
  const { editor } = session;
  const { nodeId } = useForm();
  const state = useCaptures((captures) => captures[nodeId]);
  const begin = useMutation({ mutationFn: () => beginCapture(session, nodeId) });
  useEffect(() => {
    if (!editor.readOnly) void resumeCapture(editor, nodeId);
  }, [editor, nodeId]);

  if (!state || !("address" in state)) {
    return (
      <>
        <Button size="sm" icon={Radio} className="self-start" busy={begin.isPending} onClick={() => begin.mutate()}>
          Capture a sample request
        </Button>
        {state && (
          <p role="status" className="text-warning text-xs">
            {state.stopped}
          </p>
        )}
      </>
    );
  }
  return (
    <div className="flex items-center gap-2 rounded-lg bg-info-soft p-3 text-xs">
      <LoaderCircle className="size-3.5 shrink-0 animate-spin text-info" />
      <p className="flex-1">Waiting for a request to this URL. If it is published, the request also starts a run.</p>
      <Button size="sm" onClick={() => endCapture(editor, nodeId)}>
        Stop
      </Button>
    </div>
  );
}
