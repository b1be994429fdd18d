import { isOwnId, ownerOf, type Reader } from "@signalbox/engine";
import { type Answer, type AnswerResult, toKey } from "@signalbox/model";
import { endingOf } from "../links/ending.ts";
import { sentBy } from "./explanation/wording.ts";

/** Adds to the result of an answer that came second which answer was recorded, and whose it was. */
export async function withRecordedAnswer(
  read: Reader,
  { wait, key }: Answer,
  result: AnswerResult,
): Promise<AnswerResult> {
  if (result.delivered || wait === undefined || !isOwnId(wait) || ownerOf(wait) !== result.runId) return result;
  if (await read.wait(wait)) return result;
  const ending = await endingOf(read, wait, key === undefined ? undefined : toKey(key));
  if (ending === "expired") return { ...result, reason: "That wait has timed out." };
  if (ending === "closed" || !ending.by) return result;
  const { at, by, signal, payload } = ending;
  return { ...result, reason: `That wait was already answered ${sentBy(by)}.`, recorded: { at, by, signal, payload } };
}
