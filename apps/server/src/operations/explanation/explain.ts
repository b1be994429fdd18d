import { isOwnId, savedView } from "@signalbox/engine";
import { type Firing, LIMITS, MILLISECONDS_IN } from "@signalbox/model";
import type { Reason } from "@signalbox/model/api";
import { boundBefore, listSignalRows, readRows, savedFrom } from "@signalbox/store";
import { counted } from "../../counted.ts";
import type { Services } from "../../services.ts";
import { type Inquiry, listenersOf, narrowedFrom } from "./inquiry.ts";
import { keyReasons, nameReasons } from "./near-misses.ts";
import { timingReasons } from "./timing.ts";
import { onKey, quoted } from "./wording.ts";

const MOST_REASONS = 6;
const SAVED_SEARCHED = 100;

function delivered({ reached, started }: Firing): Reason {
  const runs = (ids: string[]) => `${ids.length < LIMITS.listedRuns ? "" : "at least "}${counted(ids.length, "run")}`;
  const effects = [reached.length > 0 && `reached ${runs(reached)}`, started.length > 0 && `started ${runs(started)}`];
  const [only, second] = [...reached, ...started];
  return { code: "delivered", text: `It ${effects.filter(Boolean).join(" and ")}.`, runId: second ? undefined : only };
}

async function saved({ store, firing }: Inquiry): Promise<Reason> {
  const filter = { signal: firing.signal, key: firing.key ?? undefined };
  // What an emit saves has an id of the same millisecond, or of a later one if the emit was long under way.
  const before = await boundBefore(store, Date.parse(firing.at) + MILLISECONDS_IN.seconds);
  const { rows } = await listSignalRows(store, "saved", filter, { limit: SAVED_SEARCHED, before });
  const kept = rows.map(savedView).filter(({ savedAt, key }) => savedAt === firing.at && key === firing.key);
  const lead = "No wait was open for it, so it was saved";
  const [first] = kept;
  if (!first) return { code: "saved", text: `${lead}.` };
  const pipelines = [...new Set(kept.map(({ pipeline }) => quoted(pipeline)))].join(", ");
  const taker = first.runId ? "for its run" : `for the next wait ${onKey(firing.key)} in ${pipelines}`;
  return { code: "saved", text: `${lead}, and is still kept ${taker}.`, runId: first.runId ?? undefined };
}

async function batched(store: Inquiry["store"], firing: Firing): Promise<Reason[]> {
  const pipelines = firing.batchedFor ?? [];
  const ids = pipelines.length > 0 ? await savedFrom(store, firing, Date.parse(firing.at)) : [];
  const waiting = (await readRows(store, "saved", ids)).map(savedView).filter(({ inBatch }) => inBatch);
  return pipelines.map((pipeline) => ({
    code: "batched",
    text: waiting.some((one) => one.pipeline === pipeline)
      ? `It is waiting in a batch of ${quoted(pipeline)}, which starts one run once it is complete.`
      : `It was put in a batch of ${quoted(pipeline)}, and waits there no longer.`,
  }));
}

/** What the published pipelines say, whatever any run was doing. */
function audience({ catalog, firing }: Inquiry): Reason | undefined {
  const signal = quoted(firing.signal);
  const all = listenersOf(catalog, firing.signal);
  const listeners = all.filter(({ entry }) => !entry.archived);
  const [first] = listeners;
  if (!first) {
    const archived = all[0] ? ` The pipeline ${quoted(all[0].entry.id)} would, but it is archived.` : "";
    return { code: "nobody-listens", text: `No published pipeline starts on ${signal} or waits for it.${archived}` };
  }
  const narrowing = ({ entry, node }: typeof first) =>
    narrowedFrom(firing, { pipeline: entry.id, node, runId: firing.runId });
  const meant = listeners.filter((listener) => !narrowing(listener));
  if (meant.length === 0) {
    const text = `It was only for ${narrowing(first)}, which does not listen for ${signal}. The node ${quoted(first.node)} in ${quoted(first.entry.id)} does.`;
    return { code: "narrowed", text };
  }
  if (firing.outcome !== "no-listener") return undefined;
  const missable = meant.find(({ role }) => role === "wait");
  if (missable) {
    const text = `No run was waiting for it. The Wait for Signal ${quoted(missable.node)} in ${quoted(missable.entry.id)} takes only what comes while it is open; a Long Wait would have kept it.`;
    return { code: "not-waiting", text };
  }
  if (firing.runId !== undefined)
    return { code: "not-waiting", text: `The run has no wait or handler for ${signal}.`, runId: firing.runId };
  if (firing.node !== undefined) return { code: "narrowed", text: "An emit that names a node starts no run." };
  const handler = meant.find(({ role }) => role === "handle");
  const text = handler
    ? `The handler ${quoted(handler.node)} in ${quoted(handler.entry.id)} gets only what is sent to a live run, by its id or its session's key.`
    : `No pipeline was listening for ${signal} then. One has been published since.`;
  return { code: "not-waiting", text };
}

/** Says why a firing went where it did, the likeliest reason first. */
export async function explain(
  { engine, store }: Pick<Services, "engine" | "store">,
  firing: Firing,
): Promise<Reason[]> {
  const { outcome, note, runId } = firing;
  if (outcome === "duplicate") {
    const text = `${quoted(firing.signal)} had already been emitted with the id ${quoted(firing.id)}, so this had no effect.`;
    return [{ code: "duplicate", text }];
  }
  if (firing.mendedAs !== undefined) {
    return [{ code: "mended", text: "It has been sent again as it should have been, and nothing of it is left here." }];
  }
  const named = runId !== undefined && (await readRows(store, "runs", [runId].filter(isOwnId))).length > 0;
  const noted: Reason[] = note === undefined ? [] : [{ code: "note", text: note, runId: named ? runId : undefined }];
  if (firing.batchedFor)
    return [...(outcome === "delivered" ? [delivered(firing)] : []), ...(await batched(store, firing)), ...noted];
  if (firing.reached.length > 0) return [delivered(firing), ...noted];
  if (note !== undefined && runId !== undefined) return noted;

  const inquiry = { engine, store, catalog: await engine.catalog(), firing, firedAt: Date.parse(firing.at) };
  // That it started a run does not say that it reached the wait which it was meant for.
  if (outcome === "delivered")
    return [
      ...(await keyReasons(inquiry)).likely.filter(({ code }) => code === "similar-key"),
      delivered(firing),
      ...noted,
    ];
  const kept = outcome === "saved" ? [await saved(inquiry)] : [];
  if (firing.test && firing.by.kind === "run") {
    const text = "A test run emitted it. That reaches only the waits of the same test, and starts no run.";
    return [{ code: "test-run", text, runId: firing.by.name }, ...kept];
  }
  const timing = await timingReasons(inquiry);
  const taken = timing.filter(({ code }) => code === "taken-later");
  if (taken.length > 0) return [...kept, ...taken];

  const [keys, names] = await Promise.all([keyReasons(inquiry), nameReasons(inquiry)]);
  const isNamed = (reason: Reason) =>
    reason.code === "other-signal" && names.some(({ runId }) => runId === reason.runId);
  const found = [...noted, ...timing.filter((reason) => !isNamed(reason)), ...keys.likely, ...names];
  const general = audience(inquiry);
  const fallback = found.length === 0 ? [...keys.unlikely, general] : [general?.code === "nobody-listens" && general];
  return [...[...found, ...fallback].filter((reason) => !!reason).slice(0, MOST_REASONS), ...kept];
}
