/** Headers about the connection and the length of a message. They are the HTTP library's to set, never a pipeline's. */
export const FRAMING_HEADERS = [
  "connection",
  "content-length",
  "expect",
  "keep-alive",
  "trailer",
  "transfer-encoding",
  "upgrade",
];
