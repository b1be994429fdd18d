import { isJsonObject, type JournalEntry, type Json, type Run } from "@signalbox/model";
import { NODE_DEFINITIONS, signalUses } from "@signalbox/nodes";
import type { Inquiry } from "./inquiry.ts";
import { journalAround } from "./journal-around.ts";

/** One wait of a run for the firing's signal and key, as the journal tells it. */
export interface PastWait {
  node: string;
  catching: boolean;
  openedAt: number;
  /** What ended it for this signal, and when. */
  end?: { entry: JournalEntry; at: number };
}

/** How many waits are looked at more closely, on each side of the firing. */
const MOST_CHECKED = 3;

/** The keys on which a wait's evaluated config awaits a signal. */
function keysIn(input: Json | undefined, signal: string): (string | null)[] {
  if (input === undefined || !isJsonObject(input)) return [];
  const listed = input.signals ?? input.branches;
  if (Array.isArray(listed)) return listed.flatMap((one) => keysIn(one, signal));
  if (input.signal !== signal) return [];
  return (Array.isArray(input.keys) ? input.keys : [input.key ?? null]).map((key) => (key === null ? null : `${key}`));
}

async function isOnKey({ engine, firing }: Inquiry, run: Run, opening: JournalEntry, inSession: boolean) {
  if (firing.runId !== undefined && firing.key === null) return true;
  if (opening.kind === "event") return (opening.key ?? null) === firing.key;
  const [entry] = (await engine.read.journal(run.runId, { after: opening.seq - 1, limit: 1 })).entries;
  return keysIn(entry?.input, firing.signal).some((key) => (key ?? (inSession ? run.key : null)) === firing.key);
}

function endOf({ firing }: Inquiry, entries: JournalEntry[], opening: JournalEntry): PastWait["end"] {
  const own = entries.filter(({ seq, park }) => seq >= opening.seq && park === opening.park);
  const isThis = ({ signal, key }: JournalEntry) => signal === firing.signal && (key ?? firing.key) === firing.key;
  const entry =
    own.find((one) => one.kind === "event" && isThis(one)) ??
    own.find(({ kind }) => kind === "timeout" || kind === "closed" || kind === "step") ??
    // A failed run keeps its waits for a retry, so they have no entry of their own.
    entries.findLast(({ seq, kind }) => seq > opening.seq && (kind === "ended" || kind === "retried"));
  if (!entry || entry.kind === "retried") return undefined;
  const deadline = [opening, ...own].findLast((one) => one.deadline !== undefined)?.deadline;
  // A signal loses from the deadline on, however late the timer fires.
  return { entry, at: Date.parse(entry.kind === "timeout" && !entry.by ? (deadline ?? entry.at) : entry.at) };
}

/** The run's last wait that opened before the firing and its first after, and the entry if it took this very signal. */
export async function waitsAround(inquiry: Inquiry, run: Run) {
  const { engine, firing, firedAt } = inquiry;
  const file = await engine.read.fileOfRun(run.runId);
  const uses = file ? signalUses(file, NODE_DEFINITIONS) : [];
  const waits = uses.filter(({ signal, role }) => signal === firing.signal && (role === "wait" || role === "catch"));
  const roles = new Map(waits.map(({ node, role }) => [node, role]));
  const entries = roles.size > 0 ? await journalAround(engine.read, run.runId, firedAt) : [];
  const inSession = uses.some(({ role }) => role === "session");

  const nearest = async (openings: JournalEntry[]): Promise<PastWait | undefined> => {
    for (const opening of openings.slice(0, MOST_CHECKED)) {
      if (!(await isOnKey(inquiry, run, opening, inSession))) continue;
      const node = opening.node as string;
      const end = endOf(inquiry, entries, opening);
      return { node, catching: roles.get(node) === "catch", openedAt: Date.parse(opening.at), end };
    }
    return undefined;
  };
  // A wait that a saved signal satisfied at once has only that signal's entry. A budget's pause has a message.
  const opened = new Set(entries.filter(({ kind }) => kind === "wait").map(({ park }) => park));
  const openings = entries.filter(
    ({ kind, node, message, park }) =>
      roles.has(node ?? "") && message === undefined && (kind === "wait" || (kind === "event" && !opened.has(park))),
  );
  return {
    before: await nearest(openings.filter(({ at }) => Date.parse(at) <= firedAt).reverse()),
    after: await nearest(openings.filter(({ at }) => Date.parse(at) > firedAt)),
    taken: entries.find(
      ({ kind, signal, signalId }) => kind === "event" && signal === firing.signal && signalId === firing.id,
    ),
  };
}
