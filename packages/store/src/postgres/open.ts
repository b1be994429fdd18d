import { type PostgresStore, StoreRefused } from "../sql-store.ts";
import type { PostgresOptions } from "./options.ts";

export async function openPostgresStore(options: PostgresOptions): Promise<PostgresStore> {
  if ([options.url, options.directUrl].some((url) => url !== undefined && !/^postgres(ql)?:\/\//.test(url))) {
    throw new StoreRefused("The database URL must have the form postgres://USER:PASSWORD@HOST:PORT/DATABASE.");
  }
  // A server on SQLite never loads the driver.
  const { ClusterMember } = await import("./store.ts");
  const store = new ClusterMember(options);
  try {
    await store.open(options.mustExist);
    return store;
  } catch (error) {
    await store.close();
    if (error instanceof StoreRefused) throw error;
    if (((error as Error).cause as { code?: string } | undefined)?.code === "ERR_INVALID_URL") {
      throw new StoreRefused("The database URL cannot be read. Percent-encode its password: # is %23, and / is %2F.");
    }
    // The URL is left out, as it may hold a password.
    throw new StoreRefused(`Cannot open the PostgreSQL database. ${(error as Error).message}`, { cause: error });
  }
}
