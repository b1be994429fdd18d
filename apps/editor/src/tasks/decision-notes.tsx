import type { TaskDecision } from "@signalbox/model";
import { RelativeTime } from "../ui/time.tsx";

/** When and how a decision was made, and its comment. */
export function DecisionNotes({ decision: { at, onBehalfOf, via, comment } }: { decision: TaskDecision }) {
  return (
    <>
      <p className="wrap-anywhere text-muted text-xs">
        <RelativeTime at={at} />
        {onBehalfOf && ` · as the deputy of ${onBehalfOf}`}
        {via && " · by their link"}
      </p>
      {comment && (
        <p dir="auto" className="wrap-anywhere mt-1 whitespace-pre-wrap border-l-2 pl-2">
          {comment}
        </p>
      )}
    </>
  );
}
