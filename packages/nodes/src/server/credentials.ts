import { unescape as percentDecode } from "node:querystring";

/** The credentials that are written into the URL itself, if any. */
export const credentialsIn = ({ username, password }: URL) =>
  username || password ? { username: percentDecode(username), password: percentDecode(password) } : undefined;
