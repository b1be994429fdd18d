import { readPages, refuseUnlessEmpty } from "../copies/pages.ts";
import type { Page } from "../sql-store.ts";
import { writesOf } from "../statements.ts";
import { WHOLE_TABLE } from "./limits.ts";
import { lockEverything } from "./locks.ts";
import type { Pool } from "./pool.ts";
import { Session } from "./session.ts";
import { planWrites } from "./writes.ts";

/** Every row as of one moment. It takes no lock, so the instances go on. */
export async function* snapshotPages(pool: Pool): AsyncGenerator<Page> {
  const session = await Session.from(pool);
  try {
    await session.send([{ text: "begin isolation level repeatable read read only" }]);
    yield* readPages(session);
  } finally {
    await session.rollBack();
  }
}

export async function fillDatabase(pool: Pool, pages: AsyncIterable<Page>): Promise<void> {
  const session = await Session.from(pool);
  try {
    // The first look spares a cluster that is named by mistake from being held up by the lock.
    await refuseUnlessEmpty(session);
    await session.send([{ text: `begin isolation level read committed; ${lockEverything(true)}` }]);
    await refuseUnlessEmpty(session);
    for await (const { changes } of pages) await session.send(planWrites(writesOf(changes)), WHOLE_TABLE);
    await session.finish([{ text: "analyze" }, { text: "commit" }], WHOLE_TABLE);
  } finally {
    await session.rollBack();
  }
}
