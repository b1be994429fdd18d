import { Client } from "@signalbox/client";

/** Someone is waiting at the screen, so a request that keeps failing says so soon. */
export const api = new Client({ retries: 2 });
