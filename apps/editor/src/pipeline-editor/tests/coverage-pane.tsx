import type { Coverage } from "@signalbox/rehearsal";
import { useMemo } from "react";
import type { GraphOverlay } from "../../graph/overlay.ts";
import { Button } from "../../ui/button.tsx";
import { plural } from "../../ui/format.ts";
import { useCanvasOverlay, useEditor } from "../draft/hooks.ts";
import { Hint, Pane } from "../rehearsal/panes.tsx";

const MOST_NAMED = 40;

const share = ({ covered, missed }: Coverage["nodes"], noun: string) =>
  `${covered.length} of ${plural(covered.length + missed.length, noun)}`;

/** A node's id has no dot, but a pin's name may. */
const nodeOf = (name: string) => name.split(".", 1)[0] as string;

function overlayOf({ nodes, pins }: Coverage): GraphOverlay {
  const marks = new Map(nodes.covered.map((node) => [node, { state: "covered" as const, pins: [] as string[] }]));
  for (const name of pins.covered) marks.get(nodeOf(name))?.pins.push(name.slice(nodeOf(name).length + 1));
  return marks;
}

function Missed({ title, names }: { title: string; names: string[] }) {
  const { reveal } = useEditor();
  if (names.length === 0) return null;
  return (
    <div className="px-2 py-1.5">
      <h3 className="mb-1 font-medium text-xs">{title}</h3>
      <ul aria-label={title} className="flex flex-wrap items-center gap-1">
        {names.slice(0, MOST_NAMED).map((name) => (
          <li key={name}>
            <Button size="sm" onClick={() => reveal(nodeOf(name))}>
              {name}
            </Button>
          </li>
        ))}
        {names.length > MOST_NAMED && <li className="text-muted text-xs">and {names.length - MOST_NAMED} more</li>}
      </ul>
    </div>
  );
}

export function CoveragePane({ coverage }: { coverage: Coverage }) {
  const { nodes, pins } = coverage;
  useCanvasOverlay(useMemo(() => overlayOf(coverage), [coverage]));
  const bar = (
    <p className="font-medium">
      Covers {share(nodes, "node")} and {share(pins, "pin")}
    </p>
  );
  return (
    <Pane label="Coverage" bar={bar}>
      <Missed title="Nodes that no test reaches" names={nodes.missed} />
      <Missed title="Pins that no test takes" names={pins.missed} />
      <Hint>
        {nodes.missed.length + pins.missed.length > 0
          ? "To cover more, select an outcome under Explore and save it as a test."
          : "The tests reach every node and take every wired pin. Select one to see its path."}
      </Hint>
    </Pane>
  );
}
