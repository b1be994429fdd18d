/** `URL` and `URLSearchParams`. Node parses and writes them; the sandbox only holds their parts. */
export const URLS = `({ ask }) => {
  let follow, reread;

  class URLSearchParams {
    #pairs;
    #onChange;
    constructor(given = "") {
      const pairs = typeof given !== "object" ? ask("readQuery", String(given)) : given?.[Symbol.iterator] ? given : Object.entries(given ?? {});
      this.#pairs = Array.from(pairs, (pair) => {
        if (pair.length !== 2) throw new TypeError("each pair must be a name and a value");
        return Array.from(pair, String);
      });
    }
    static {
      follow = (params, onChange) => (params.#onChange = onChange);
      reread = (params, query) => (params.#pairs = ask("readQuery", query));
    }
    #change(pairs) {
      this.#pairs = pairs;
      this.#onChange?.();
    }
    #matching(name, value) {
      return (pair) => pair[0] === String(name) && (value === undefined || pair[1] === String(value));
    }
    get size() { return this.#pairs.length; }
    get(name) { return this.#pairs.find(this.#matching(name))?.[1] ?? null; }
    getAll(name) { return this.#pairs.filter(this.#matching(name)).map((pair) => pair[1]); }
    has(name, value) { return this.#pairs.some(this.#matching(name, value)); }
    append(name, value) {
      this.#pairs.push([String(name), String(value)]);
      this.#change(this.#pairs);
    }
    delete(name, value) {
      const matches = this.#matching(name, value);
      this.#change(this.#pairs.filter((pair) => !matches(pair)));
    }
    set(name, value) {
      const first = this.#pairs.find(this.#matching(name));
      if (!first) return this.append(name, value);
      first[1] = String(value);
      this.#change(this.#pairs.filter((pair) => pair === first || pair[0] !== first[0]));
    }
    sort() { this.#change(this.#pairs.sort(([a], [b]) => (a < b ? -1 : +(a > b)))); }
    forEach(visit, self) { for (const [name, value] of this) visit.call(self, value, name, this); }
    keys() { return this.#pairs.map((pair) => pair[0]).values(); }
    values() { return this.#pairs.map((pair) => pair[1]).values(); }
    entries() { return this.#pairs.map((pair) => [...pair]).values(); }
    [Symbol.iterator]() { return this.entries(); }
    toString() { return ask("writeQuery", this.#pairs); }
  }

  class URL {
    #parts;
    #params;
    #queryChanged = false;
    constructor(href, base) {
      this.#parts = ask("url", String(href), base === undefined ? null : String(base), {});
    }
    #set(part, value) { this.#parts = ask("url", this.#parts.href, null, { [part]: String(value) }); }
    #present() {
      if (this.#queryChanged) this.#set("search", this.#params);
      this.#queryChanged = false;
      return this.#parts;
    }
    static {
      for (const part of "href protocol username password host hostname port pathname search hash".split(" ")) {
        Object.defineProperty(this.prototype, part, {
          get() { return this.#present()[part]; },
          set(value) {
            this.#present();
            this.#set(part, value);
            if (this.#params) reread(this.#params, this.#parts.search);
          },
        });
      }
    }
    static parse(href, base) {
      try {
        return new URL(href, base);
      } catch {
        return null;
      }
    }
    static canParse(href, base) { return URL.parse(href, base) !== null; }
    get origin() { return this.#parts.origin; }
    get searchParams() {
      if (!this.#params) follow((this.#params = new URLSearchParams(this.search)), () => (this.#queryChanged = true));
      return this.#params;
    }
    toString() { return this.href; }
    toJSON() { return this.href; }
  }

  return { URL, URLSearchParams };
}`;
