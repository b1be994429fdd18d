export const CODE_FILE = "code.js";

/**
 * Runs inside the sandbox, before the code. It gives a function that calls the code and resolves to JSON text, so
 * that nothing but text leaves the sandbox. `write` says whether there is room for another line.
 */
export const HARNESS = `(function (write) {
  const { parse, stringify } = JSON;
  const expand = (_, part) => part instanceof Map || part instanceof Set ? [...part] : part;
  function show(value) {
    if (typeof value !== "object" || value === null || value instanceof Error || value instanceof RegExp) {
      return String(value);
    }
    try {
      return stringify(value, expand);
    } catch {
      return Object.prototype.toString.call(value);
    }
  }
  let room = true;
  function log(...values) {
    room &&= write(stringify(values.map(show).join(" ").slice(0, 10_000)));
  }
  globalThis.console = { log, info: log, debug: log, warn: log, error: log };
  return async function (code, input) {
    let result;
    try {
      result = await code(parse(input));
    } catch (error) {
      throw error instanceof Error || error === null ? error : new Error(show(error));
    }
    if (typeof result === "function") throw new TypeError("the result is a function, which is not JSON");
    return stringify(result) ?? "null";
  };
})`;
