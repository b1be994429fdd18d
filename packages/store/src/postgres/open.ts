import { type PostgresStore, StoreRefused } from "../sql-store.ts";
import type { PostgresOptions } from "./options.ts";

export async function openPostgresStore(options: PostgresOptions): Promise<PostgresStore> {
  // A server on SQLite never loads the driver.
  const { ClusterMember } = await import("./store.ts");
  const store = new ClusterMember(options);
  try {
    await store.open(options.mustExist);
    return store;
  } catch (error) {
    await store.close();
    if (error instanceof StoreRefused) throw error;
    // The URL is left out, as it may hold a password.
    throw new StoreRefused(`Cannot open the PostgreSQL database. ${(error as Error).message}`, { cause: error });
  }
}
