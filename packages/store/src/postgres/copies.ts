import type { SQL } from "drizzle-orm";
import type pg from "pg";
import { readPages, refuseUnlessEmpty } from "../copies/pages.ts";
import type { Page } from "../sql-store.ts";
import { WHOLE_TABLE } from "./limits.ts";
import { lockEverything } from "./locks.ts";
import { Session } from "./session.ts";
import { statement } from "./statement.ts";
import { planWrites } from "./writes.ts";

const selectIn =
  (session: Session) =>
  async <Row>(query: SQL) =>
    (await session.send([statement(query)], WHOLE_TABLE))[0] as Row[];

/** Every row as of one moment. It takes no lock, so the instances go on. */
export async function* snapshotPages(pool: pg.Pool): AsyncGenerator<Page> {
  const session = await Session.from(pool);
  try {
    await session.send([{ text: "begin isolation level repeatable read read only" }]);
    yield* readPages(selectIn(session));
  } finally {
    await session.rollBack();
  }
}

export async function fillDatabase(pool: pg.Pool, pages: AsyncIterable<Page>): Promise<void> {
  const session = await Session.from(pool);
  try {
    // The first look spares a cluster that is named by mistake from being held up by the lock.
    await refuseUnlessEmpty(selectIn(session));
    await session.send([{ text: `begin isolation level read committed; ${lockEverything(true)}` }]);
    await refuseUnlessEmpty(selectIn(session));
    for await (const { changes } of pages) await session.send(planWrites(changes), WHOLE_TABLE);
    await session.finish([{ text: "analyze" }, { text: "commit" }], WHOLE_TABLE);
  } finally {
    await session.rollBack();
  }
}
