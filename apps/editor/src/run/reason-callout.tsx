import type { Firing } from "@signalbox/model";
import type { Reason } from "@signalbox/model/api";
import { useMutation } from "@tanstack/react-query";
import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "../api/client.ts";
import { refreshShown } from "../api/live-updates.ts";
import { useCan } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { toast } from "../ui/toast.tsx";
import { describeEffect } from "./outcome.tsx";

const HARMLESS = ["delivered", "duplicate", "mended", "saved", "batched", "taken-later", "note"];
const QUOTED = /("(?:[^"\\]|\\.)*")/;

/** The server quotes keys and names. The quotes stay, since a stray space may be just what went wrong. */
const withCode = (sentence: string) =>
  sentence.split(QUOTED).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="whitespace-pre-wrap font-mono font-semibold text-xs">
        {part}
      </code>
    ),
  );

type Suggestion = NonNullable<Reason["suggestion"]>;

function labelOf(firing: Firing, { signal, key }: Suggestion): string {
  if (signal !== firing.signal) return `Send as ${signal}`;
  if (key === firing.key) return "Send it again";
  return key === null ? "Send without a key" : `Send with the key ${key}`;
}

function SendCorrected({ firing, suggestion }: { firing: Firing; suggestion: Suggestion }) {
  const resend = useMutation({
    mutationFn: () =>
      api.request("POST /api/firings/:id/resend", { params: { id: firing.firingId }, body: suggestion }),
    onSuccess(result) {
      refreshShown();
      if (result.outcome === "duplicate") return void toast("Someone has already mended it, so it was not sent twice.");
      const show = result.outcome === "delivered" ? toast.success : toast;
      show(`${suggestion.signal} was sent. ${describeEffect(result)}.`);
    },
  });
  return (
    <Button
      size="sm"
      icon={Send}
      className="max-w-full"
      busy={resend.isPending}
      disabled={resend.isSuccess}
      onClick={() => resend.mutate()}
    >
      <span className="truncate">{labelOf(firing, suggestion)}</span>
    </Button>
  );
}

interface ReasonCalloutProps {
  firing: Firing;
  reason: Reason;
  heading?: ReactNode;
  /** A link to what it speaks of. */
  children?: ReactNode;
}

/** Why a firing went where it did, with the button that puts it right if one can. */
export function ReasonCallout({ firing, reason: { code, text, suggestion }, heading, children }: ReasonCalloutProps) {
  const emits = useCan("emit") && !firing.test;
  return (
    <Callout tone={HARMLESS.includes(code) ? "info" : "warning"}>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <div className="flex-1 basis-96">
          {heading && <p className="font-medium">{heading}</p>}
          <p>{withCode(text)}</p>
        </div>
        <div className="flex max-w-full flex-wrap items-center gap-x-3 gap-y-1 empty:hidden">
          {emits && suggestion && <SendCorrected firing={firing} suggestion={suggestion} />}
          {children}
        </div>
      </div>
    </Callout>
  );
}
