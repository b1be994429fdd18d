/* The rows of format 1, as format 2 has them. What is inside a run's state is upgraded only as the engine reads it. */
import { atOnce, idsIn, ownerOf } from "@signalbox/engine";
import { pgTable } from "drizzle-orm/pg-core";
import { bytewise, id, text, whole } from "../schema/columns.ts";
import { slicesOf } from "../slices.ts";
import type { Migrating } from "./migrating.ts";

const withBody = (name: string) => pgTable(name, { id: id(), body: text("body").notNull() });
const timed = (name: string) =>
  pgTable(name, { id: id(), dueAt: whole("due_at").notNull(), body: text("body").notNull() });
const owned = (name: string) => pgTable(name, { id: id(), owner: bytewise("owner").notNull() });

const runs = pgTable("runs", {
  id: id(),
  pipeline: bytewise("pipeline").notNull(),
  version: whole("version").notNull(),
  body: text("body").notNull(),
  state: text("state"),
});
const testRuns = pgTable("runs", { id: id(), testRunId: bytewise("test_run_id") });
const holds = pgTable("holds", { id: id(), holder: bytewise("holder").notNull(), held: bytewise("held").notNull() });
const blobs = withBody("blobs");
const pages = withBody("pages");
const frames = withBody("frames");
const marks = withBody("marks");
const versions = withBody("versions");

const hold = (holder: string, held: string) => ({ id: `${holder}-${held}`, holder, held });
const runsKnownTo = (runId: string, stored: string) =>
  [...new Set(idsIn(stored))].filter((other) => other !== runId).map((other) => hold(runId, other));

function testRunIn(body: string): string | undefined {
  // Inside users' text a quote is escaped, but a field of theirs can have this name.
  if (!body.includes('"realm":')) return undefined;
  try {
    return JSON.parse(body).realm;
  } catch {
    return undefined;
  }
}

/** Gives the runs that can still move and may wait for another by its id. */
async function rewriteRuns(database: Migrating): Promise<Set<string>> {
  const awaitingVersions = new Set<string>();
  for await (const rows of slicesOf(database, versions)) {
    const found = rows.filter((row) => row.body.includes('"wait-for-any"'));
    for (const row of found) awaitingVersions.add(row.id);
    await database.write(holds, {
      insert: found.flatMap((row) => runsKnownTo(row.id.replace("-draft!", ""), row.body)),
    });
  }
  const awaiting = new Set<string>();
  for await (const rows of slicesOf(database, runs)) {
    const update = rows
      .map((row) => ({ id: row.id, testRunId: testRunIn(row.body) ?? null }))
      .filter((row) => row.testRunId);
    await database.write(testRuns, { update });
    const found = rows.filter(
      (row) =>
        row.state !== null &&
        awaitingVersions.has(row.version === 0 ? `${row.id}-draft!` : `${row.pipeline} ${row.version}`),
    );
    for (const row of found) awaiting.add(row.id);
    await database.write(holds, { insert: found.flatMap((row) => runsKnownTo(row.id, `${row.body} ${row.state}`)) });
  }
  return awaiting;
}

export async function toFormat2(database: Migrating): Promise<void> {
  const awaiting = await rewriteRuns(database);
  const knownRuns = (rows: { id: string; body: string }[]) =>
    rows.flatMap((row) => (awaiting.has(ownerOf(row.id)) ? runsKnownTo(ownerOf(row.id), row.body) : []));
  for await (const rows of slicesOf(database, frames)) await database.write(holds, { insert: knownRuns(rows) });
  for await (const rows of slicesOf(database, blobs)) {
    // What a park has gathered has the park's number in its id, too.
    const gathered = rows.filter((row) => row.id.split("-").length > 2);
    const values = rows.filter((row) => row.id.split("-").length === 2);
    await database.write(blobs, { remove: gathered.map((row) => row.id) });
    await database.write(pages, { insert: gathered });
    await database.write(holds, {
      insert: [...values.map((row) => hold(ownerOf(row.id), row.id)), ...knownRuns(rows)],
    });
  }
  const [work, seen, sessions, queue] = [timed("work"), owned("seen"), owned("sessions"), owned("queue")];
  for await (const rows of slicesOf(database, timed("tasks"))) await database.write(work, { insert: rows });
  for await (const rows of slicesOf(database, marks)) {
    const ofKind = (kind: string, keepsKind = false) =>
      rows
        .filter((row) => row.id.startsWith(`${kind} `))
        .map((row) => ({ id: keepsKind ? row.id : row.id.slice(kind.length + 1), owner: row.body }));
    await database.write(seen, { insert: [...ofKind("start", true), ...ofKind("emit", true)] });
    await database.write(sessions, { insert: ofKind("session") });
    await database.write(queue, { insert: ofKind("queue") });
    const purges = ofKind("purged").map(({ owner }) => ({
      id: `purge ${owner}`,
      dueAt: atOnce(0),
      body: JSON.stringify({ kind: "purge", run: owner }),
    }));
    await database.write(work, { insert: purges });
  }
}
