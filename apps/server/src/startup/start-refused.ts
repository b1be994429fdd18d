/** The server cannot start. The message tells the user why, and what to do. */
export class StartRefused extends Error {}
