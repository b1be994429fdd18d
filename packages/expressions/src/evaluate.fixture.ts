import { compileValue } from "./index.ts";

export const NOW = Date.UTC(2030, 2, 30, 12);

export function scopeOf(data: object) {
  const values = new Map(Object.entries(data));
  return { read: (name: string) => values.get(name), now: NOW, random: Math.random };
}

export const evaluate = (source: string, data = {}) => compileValue(`{{ ${source} }}`).evaluate(scopeOf(data));

export function deepFreeze<Value>(value: Value): Value {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}
