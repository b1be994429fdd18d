import { z } from "zod";
import { pipelineIdSchema } from "../names.ts";
import { pipelineFileSchema } from "../pipeline.ts";
import type { Routes } from "./route.ts";

const partingSchema = z.object({
  runId: z.string(),
  node: z.string().nullable().describe("Where the draft and the run part. Null if it is over the run as a whole."),
  label: z.string().describe("That node's label, or else its id."),
  seq: z.int().describe("The entry of the run's journal at which they part."),
  reason: z.string(),
});
export type Parting = z.infer<typeof partingSchema>;

const replayResultSchema = z.object({
  same: z.int().describe("How many runs go the same way."),
  different: z.array(partingSchema).describe("The runs that would go another way."),
  unknown: z.int().describe("For how many it cannot be known."),
  unknownRuns: z.array(partingSchema),
  otherOutput: z
    .array(z.string())
    .describe("The runs that go the same way, but finish or respond with something else."),
});
export type ReplayResult = z.infer<typeof replayResultSchema>;

/** The runs that part at the same node, most first. */
export function partingsByNode(partings: Parting[]): [Parting, ...Parting[]][] {
  const groups = new Map<string | null, [Parting, ...Parting[]]>();
  for (const one of partings) groups.get(one.node)?.push(one) ?? groups.set(one.node, [one]);
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** As in "497 of 500 go the same way; 3 now turn at Needs a director." */
export function describeReplay({ same, different, unknown }: ReplayResult): string {
  const total = same + different.length + unknown;
  if (total === 0) return "There is no ended run to replay.";
  const [group, ...others] = partingsByNode(different);
  const where = others.length > 0 ? `${others.length + 1} nodes` : group?.[0].label;
  const parts = [
    `${same} of ${total} ${same === 1 ? "goes" : "go"} the same way`,
    ...(group ? [`${different.length} now ${different.length === 1 ? "turns" : "turn"} at ${where}`] : []),
    ...(unknown > 0 ? [`for ${unknown} it cannot be known`] : []),
  ];
  return parts.join("; ").replace(/(?<![.?!])$/, ".");
}

export const replayRoutes = {
  "POST /api/pipelines/:id/replay": {
    name: "replay",
    scope: "edit",
    audit: "never",
    summary: "Play the newest ended runs on the draft, and say which would go another way",
    description: "Each gets the replies and signals that it got. Nothing is sent or stored. Test runs are left out.",
    params: z.object({ id: pipelineIdSchema }),
    body: z.strictObject({
      limit: z.int().min(1).max(10_000).default(500).describe("How many runs to play."),
      draft: pipelineFileSchema.optional().describe("Plays them on this in place of the saved draft."),
    }),
    reply: replayResultSchema,
  },
} as const satisfies Routes;
