import type { JsonObject } from "@signalbox/model";

/** Between single quotes a POSIX shell reads nothing but the next single quote. */
const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** A command that emits a signal. The token comes from the user's environment, so that the command can be shared. */
export const emitCommand = (serverUrl: string, fields: JsonObject): string =>
  [
    `curl ${quoted(`${serverUrl}/api/emit`)}`,
    '-H "Authorization: Bearer $SIGNALBOX_TOKEN"',
    "-H 'Content-Type: application/json'",
    `-d ${quoted(JSON.stringify(fields))}`,
  ].join(" \\\n  ");
