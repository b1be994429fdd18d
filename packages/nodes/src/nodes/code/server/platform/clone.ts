export const CLONE = `() => {
  function shallow(value) {
    if (value instanceof Date) return new Date(value);
    if (value instanceof RegExp) return new RegExp(value);
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (value instanceof Error) return Object.assign(new (globalThis[value.name] ?? Error)(value.message), { stack: value.stack });
    if (value instanceof Number || value instanceof String || value instanceof Boolean) return Object(value.valueOf());
  }
  function clone(value, seen) {
    if (typeof value === "function" || typeof value === "symbol" || value instanceof Promise) {
      throw Object.assign(new Error("a function, a symbol or a promise cannot be cloned"), { name: "DataCloneError" });
    }
    if (typeof value !== "object" || value === null) return value;
    if (seen.has(value)) return seen.get(value);
    const kept = (copy) => (seen.set(value, copy), copy);
    const whole = ArrayBuffer.isView(value)
      ? new value.constructor(clone(value.buffer, seen), value.byteOffset, value.length ?? value.byteLength)
      : shallow(value);
    if (whole) return kept(whole);
    const copy = kept(value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? Array(value.length) : {});
    if (copy instanceof Map) for (const [key, item] of value) copy.set(clone(key, seen), clone(item, seen));
    else if (copy instanceof Set) for (const item of value) copy.add(clone(item, seen));
    else {
      for (const name of Object.keys(value)) {
        const item = clone(value[name], seen);
        if (name === "__proto__") Object.defineProperty(copy, name, { value: item, enumerable: true, writable: true, configurable: true });
        else copy[name] = item;
      }
    }
    return copy;
  }
  return { structuredClone: (value) => clone(value, new Map()) };
}`;
