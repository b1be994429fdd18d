import type { ConnectionOptions } from "../connection.ts";

export interface SyncOptions extends ConnectionOptions {
  publish?: boolean;
  prune?: boolean;
  dryRun?: boolean;
  force?: boolean;
}
