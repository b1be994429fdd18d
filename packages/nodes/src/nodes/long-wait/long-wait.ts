import { defineSingleWait } from "../../parts/single-wait.ts";
import { INITIAL_TIMEOUT } from "../../parts/waits.ts";

export const longWait = defineSingleWait(
  {
    type: "long-wait",
    title: "Long Wait",
    icon: "hourglass",
    help: "Parks the run until a signal comes, or goes on at once if it has come already.",
    initial: { id: "longWait", config: { timeout: INITIAL_TIMEOUT } },
  },
  { catching: true },
);
