import { defineSingleWait } from "../../parts/single-wait.ts";

export const waitForSignal = defineSingleWait(
  {
    type: "wait-for-signal",
    title: "Wait for Signal",
    icon: "radio",
    help: "Parks the run until a signal comes. One that was emitted before the wait opened does not count.",
    initial: { id: "wait", config: { timeout: { value: 1, unit: "hours" } } },
  },
  { catching: false },
);
