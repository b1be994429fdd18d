import { hash, hmac } from "./digests.ts";
import { csvParse, csvStringify, xmlParse } from "./documents.ts";

/** The functions that need large libraries. */
export const FORMATS = { hash, hmac, csvParse, csvStringify, xmlParse };
