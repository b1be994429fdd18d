type Search = Record<string, unknown>;

// The router would read each value as JSON, and so turn the key `1e3` into 1000. Here, text stays text.
export const parseSearch = (query: string): Search => Object.fromEntries(new URLSearchParams(query));

export function stringifySearch(search: Search): string {
  const given = Object.entries(search).filter(([, value]) => value !== undefined && value !== "");
  return given.length === 0 ? "" : `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** A route's `validateSearch`, for parameters that are all optional text. */
export const textParams =
  <Name extends string>(...names: Name[]) =>
  (search: Search) =>
    Object.fromEntries(names.map((name) => [name, search[name] ? String(search[name]) : undefined])) as {
      [_ in Name]?: string;
    };
