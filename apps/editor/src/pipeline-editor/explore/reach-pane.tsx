import { type Exploration, USUAL_EFFORT } from "@signalbox/rehearsal";
import { Button } from "../../ui/button.tsx";
import { ToneIcon } from "../../ui/callout.tsx";
import { plural } from "../../ui/format.ts";
import { useChoices } from "../rehearsal/choices.ts";
import { Hint, Pane } from "../rehearsal/panes.tsx";

const FURTHER = 5;

function Remarks({ title, remarks }: { title: string; remarks: string[] }) {
  if (remarks.length === 0) return null;
  return (
    <div className="px-2 py-1.5">
      <h3 className="font-medium text-xs">{title}</h3>
      <ul className="wrap-anywhere list-disc pl-4 text-muted">
        {remarks.map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
    </div>
  );
}

/** How much an exploration covered, and what it took for granted. */
export function ReachPane({ exploration, others }: { exploration: Exploration; others: string[] }) {
  const { complete, cutShort, gaps, assumptions, states } = exploration;
  const [{ effort = USUAL_EFFORT }, choose] = useChoices();
  const bar = (
    <>
      <ToneIcon tone={complete ? "success" : "info"} className="mr-1" />
      <p className="flex-1 font-medium">{complete ? "Every path was tried" : "Not every path was tried"}</p>
      {cutShort === "effort" && (
        <Button size="sm" onClick={() => choose({ effort: effort * FURTHER })}>
          Explore further
        </Button>
      )}
      <span className="px-2 text-faint text-xs">{plural(states, "state")}</span>
    </>
  );
  return (
    <Pane label="What was tried" bar={bar}>
      <Hint>
        Select an outcome to draw its path on the canvas and step through it. Nothing is sent or called. Data that only
        a real run would have is shown ⟨like this⟩.
      </Hint>
      <Remarks title="Left out" remarks={gaps} />
      <Remarks title="Assumed" remarks={assumptions} />
      <Remarks title="Other pipelines, as published" remarks={others} />
    </Pane>
  );
}
