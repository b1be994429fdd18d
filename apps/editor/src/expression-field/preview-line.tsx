import type { Json } from "@signalbox/model";
import { typeLabel } from "@signalbox/nodes";
import { CornerDownRight } from "lucide-react";
import { use, useDeferredValue, useMemo } from "react";
import { ScopeContext } from "../expressions/contexts.ts";
import { type Preview, previewOf } from "../expressions/preview.ts";
import { cn } from "../ui/cn.ts";

const LONGEST = 300;

export function usePreview(value: Json | undefined): Preview | undefined {
  const scope = use(ScopeContext);
  const settled = useDeferredValue(value);
  return useMemo(() => (settled === undefined ? undefined : previewOf(settled, scope)), [settled, scope]);
}

function wording(preview: Preview): string {
  if (preview.state === "result" || preview.state === "constant")
    return JSON.stringify(preview.value).slice(0, LONGEST);
  if (preview.state === "invalid") return preview.message;
  if (preview.state === "failed") return `With the sample values: ${preview.message}`;
  if (preview.state === "elsewhere")
    return `“${preview.node}” does not come before this node. Until it has run, this reads null.`;
  if (preview.secret) return "A secret is never shown.";
  const type = typeLabel(preview.type);
  return type === "any" ? "No sample to preview yet" : `${type} · no sample to preview yet`;
}

const LOOK = {
  result: "line-clamp-3 font-mono text-muted",
  invalid: "text-danger",
  failed: "text-warning",
  elsewhere: "text-warning",
  "no-sample": "text-faint",
};

export function PreviewLine({ preview }: { preview: Preview }) {
  if (preview.state === "constant") return null;
  const isFault = preview.state === "invalid";
  return (
    <div className="flex gap-1.5 text-xs" data-preview={preview.state}>
      {!isFault && <CornerDownRight role="img" aria-label="Preview" className="mt-0.5 size-3 shrink-0 text-faint" />}
      <span className={cn("wrap-anywhere min-w-0", LOOK[preview.state])}>{wording(preview)}</span>
    </div>
  );
}
