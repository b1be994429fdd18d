interface Findable {
  label: string;
  hint?: string;
  help?: string;
}

/** Lower is better: the label itself, its beginning, the beginnings of its words, then words of the hint and help. */
function rank({ label, hint = "", help = "" }: Findable, query: string): number | undefined {
  const name = label.toLowerCase();
  const hasWords = (text: string) => query.split(/\s+/).every((word) => ` ${text}`.includes(` ${word}`));
  const tests = [name === query, name.startsWith(query), hasWords(name), name.includes(query)];
  const passed = [...tests, hasWords(`${name} ${hint} ${help}`.toLowerCase())].indexOf(true);
  return passed === -1 ? undefined : passed;
}

/** What matches the typed text, best first. Without text, everything in its own order. */
export function bestMatches<Item extends Findable>(items: Item[], typed: string): Item[] {
  const query = typed.trim().toLowerCase();
  if (query === "") return items;
  return items
    .flatMap((item) => {
      const order = rank(item, query);
      return order === undefined ? [] : [{ item, order }];
    })
    .sort((one, other) => one.order - other.order)
    .map(({ item }) => item);
}
