import { sql } from "drizzle-orm";
import { migrate } from "../migrations/migrate.ts";
import { MIGRATIONS, type Migration } from "../migrations/migrations.ts";
import { select } from "../select.ts";
import type { Connection } from "./connection.ts";
import { fileAllForGood } from "./unfiled.ts";
import { writeWhole } from "./whole-file.ts";
import { sqliteWriter } from "./writer.ts";

export const COPY_SUFFIX = ".before-format-";

const SELECT_FORMAT = select({ format: sql<number>`user_version` }).from(sql`pragma_user_version`);

/** If this fails, the caller closes the database, which takes back all that was done. */
export async function migrateSqlite(connection: Connection, migrations: Migration[] = MIGRATIONS): Promise<void> {
  const { database } = connection;
  const write = sqliteWriter(connection);
  database.exec("begin");
  await migrate(
    {
      dialect: "sqlite",
      execute: async (statement) => database.exec(statement),
      select: (query) => connection.select(query),
      write: async (table, changes) => write([[table, changes]]),
      format: async () => (await connection.select(SELECT_FORMAT))[0]?.format ?? 0,
      setFormat: async (format) => database.exec(`pragma user_version = ${format}`),
      async keepCopy(_, nextFormat) {
        await writeWhole(database.name + COPY_SUFFIX + nextFormat, async (file) => void (await database.backup(file)));
        fileAllForGood(database);
      },
    },
    migrations,
  );
  database.exec("commit");
}
