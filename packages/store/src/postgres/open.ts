import { type PostgresStore, StoreRefused } from "../sql-store.ts";

export interface PostgresOptions {
  url: string;
  /** For the connection that listens, where `url` leads to a pooler that lends connections by the transaction. */
  directUrl?: string;
  /** Refuses a database that would have to be set up or migrated. */
  mustExist?: boolean;
  /** Faults that no caller is told about, such as the loss of the listening connection. */
  onError?(error: unknown): void;
}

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
