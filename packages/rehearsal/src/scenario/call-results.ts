import { Fault } from "@signalbox/model";
import { closestName } from "@signalbox/nodes";
import { outputNames } from "../stage/outline.ts";
import type { Placed, Stage } from "../stage/stage.ts";
import { isRefusal, type Mock } from "../stage/steps.ts";

/** What a real call that gave this would end with. Throws a Fault if none could give it. */
export function realResult(stage: Stage, { pipeline, node: id, name }: Omit<Placed, "id">, mock: Mock): Mock {
  const node = stage.outline(pipeline).node(id);
  const known = stage.standIns.has(pipeline) ? ["output"] : outputNames(node);
  const stray = Object.keys(mock.outputs ?? {}).find((output) => !known.includes(output));
  if (stray !== undefined) {
    const meant = closestName(stray, known);
    const advice = meant ? `Did you mean "${meant}"?` : `Its outputs are ${known.join(", ")}.`;
    throw new Fault(
      "unknown-output",
      `The test gives "${name}" the output "${stray}", which it does not have. ${advice}`,
    );
  }
  const status = mock.outputs?.status;
  if (node.type !== "http-request" || status === undefined || mock.error) return mock;
  if (!Number.isInteger(status)) {
    const cause = `The test gives "${name}" the status ${JSON.stringify(status)}.`;
    throw new Fault("invalid-output", `${cause} It must be a whole number, such as 200.`);
  }
  if (!isRefusal(mock)) return mock;
  return { ...mock, error: { code: "http-status", message: `The server replied ${status}.` } };
}
