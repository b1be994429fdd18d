import type { AnyRow, Changes, TableName } from "@signalbox/engine";
import { type SQL, sql } from "drizzle-orm";
import { COLUMNS, TABLE_NAMES } from "../schema/layout.ts";
import { type Page, StoreRefused } from "../sql-store.ts";
import { selectRows } from "../statements.ts";

type Select = <Row>(query: SQL) => Promise<Row[]>;

const LARGEST_PAGE = { rows: 2000, bytes: 16 * 2 ** 20 };

const overTables = (term: (table: SQL) => SQL, operator: SQL) =>
  sql.join(
    TABLE_NAMES.map((table) => term(sql`${sql.identifier(table)}`)),
    operator,
  );

/** The id that ends the next page. Neither database reads a long text to tell its length. */
async function pageEnd(select: Select, table: TableName, after: string): Promise<string | undefined> {
  const lengths = COLUMNS[table]
    .filter(({ kind }) => kind === "text")
    .map(({ name }) => sql` + coalesce(octet_length(${sql.identifier(name)}), 0)`);
  const sizes = await select<{ id: string; bytes: number }>(
    sql`select id, 0${sql.join(lengths)} as bytes from ${sql.identifier(table)}
      where id > ${after} order by id limit ${LARGEST_PAGE.rows}`,
  );
  let total = 0;
  const filling = sizes.find(({ bytes }) => {
    total += bytes;
    return total >= LARGEST_PAGE.bytes;
  });
  return (filling ?? sizes.at(-1))?.id;
}

/** All the rows of a database, in pages of bounded size. */
export async function* readPages(select: Select): AsyncGenerator<Page> {
  const counts = overTables((table) => sql`(select count(*) from ${table})`, sql` + `);
  const total = (await select<{ total: number }>(sql`select ${counts} as total`))[0]?.total ?? 0;
  let done = 0;
  for (const table of TABLE_NAMES) {
    for (let after = ""; ; ) {
      const last = await pageEnd(select, table, after);
      if (last === undefined) break;
      const insert = await select<AnyRow>(sql`${selectRows(table)} where id > ${after} and id <= ${last} order by id`);
      done += insert.length;
      yield { changes: { [table]: { insert, update: [], remove: [] } } as Changes, done, total };
      after = last;
    }
  }
}

export async function refuseUnlessEmpty(select: Select): Promise<void> {
  const anyRow = overTables((table) => sql`exists (select 1 from ${table})`, sql` or `);
  if ((await select(sql`select 1 where ${anyRow}`)).length > 0) {
    throw new StoreRefused(
      "The target database already holds Signalbox data, and has not been changed. Name an empty one, on which no server has been started.",
    );
  }
}
