import type { Trace } from "../explore/observer.ts";
import type { Fact } from "../explore/results.ts";
import type { Rehearsal } from "../in-memory/rehearsal.ts";

const FALLBACK = /^\s*(\?\?|\|\|)/;

/** The nodes that read the payload of a wait that timed out, with no sign that their author thought of it. */
export function payloadsAfterTimeout(rehearsal: Rehearsal, { afterTimeout }: Trace): Fact[] {
  return afterTimeout.flatMap(({ pipeline, node, wait }) => {
    if (pipeline !== rehearsal.subject.id) return [];
    const outline = rehearsal.outline();
    const reads = outline.readsOf(node).filter(({ path }) => path[0] === wait);
    const isGuarded = reads.some(({ path }) => ["timedOut", "winner", "missing"].includes(path[1] ?? ""));
    const read = reads.find(({ path, rest }) => path[1] === "payload" && !FALLBACK.test(rest));
    if (isGuarded || !read) return [];
    const cause = `${outline.quoted(node)} reads ${read.path.join(".")} after ${outline.quoted(wait)} has timed out, when the payload is empty.`;
    const message = `${cause} Lead the Timeout pin of ${outline.quoted(wait)} elsewhere, check ${wait}.timedOut, or give a fallback with ??.`;
    return { code: "payload-after-timeout", pipeline, node, message };
  });
}
