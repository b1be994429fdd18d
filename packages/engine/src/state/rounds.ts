/* A round is the loop in which an Ask's Notify branch tells each person of their task. */
import type { Park } from "./formats.ts";
import type { Frame, Frozen } from "./run.ts";

export const isRound = (park: Frozen<Park> | undefined): boolean => park?.kind === "loop" && park.round !== undefined;

/** Whether a frame is within a round. Telling people of their tasks is part of asking them, and no work of its own. */
export const onlyTells = ({ loop, outer }: Frame): boolean =>
  !!loop && !!outer && (isRound(outer.parks[loop.park]) || onlyTells(outer));
