export interface PostgresOptions {
  url: string;
  /** For the connection that listens, where `url` leads to a pooler that lends connections by the transaction. */
  directUrl?: string;
  /** Refuses a database that would have to be set up or migrated. */
  mustExist?: boolean;
  /** Faults that no caller is told about, such as the loss of the listening connection. */
  onError?(error: unknown): void;
}
