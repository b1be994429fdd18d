import { analyzeTemplate, compileValue, hasExpression, type Scope, wirePath } from "@signalbox/expressions";
import { ENV, Fault, type Json, ownField } from "@signalbox/model";
import { asText } from "@signalbox/nodes";
import { closed, mayHide, restOf } from "./open-objects.ts";
import type { SampleBook } from "./samples.ts";
import { computedSymbol, fieldOf, holdsUnknown, isSymbol, isUnknown, mapTexts, symbol } from "./symbols.ts";

type Evaluate = (scope: Scope) => Json;

function readPath(scope: Scope, [root = "", ...steps]: string[], book: SampleBook): Json {
  let value = scope.read(root);
  for (const [index, step] of steps.entries()) {
    if (mayHide(value, step)) value = restOf(value)?.whole;
    if (isUnknown(value)) {
      if (!isSymbol(value)) return computedSymbol(steps.join("."), value);
      const field = fieldOf(value, steps.slice(index));
      book.noteRead(field);
      return field;
    }
    value = ownField(Object(value ?? {}), step);
  }
  return value ?? null;
}

/** Which fields an open object has is unknown too, and one that is a symbol may be an optional one. */
const fieldTraps = (open: Json, onUnknown: () => void): ProxyHandler<object> => ({
  ownKeys(target) {
    onUnknown();
    return Reflect.ownKeys(target);
  },
  getOwnPropertyDescriptor(target, name) {
    if (mayHide(open, String(name)) || isUnknown(Reflect.get(target, name))) onUnknown();
    return Reflect.getOwnPropertyDescriptor(target, name);
  },
});

/** A view of a scope that tells when an expression looks at a symbol, the clock or a random number. */
function watched(scope: Scope, onUnknown: () => void): Scope {
  const views = new Map<object, Json>();
  const view = (value: Json | undefined): Json | undefined => {
    if (isUnknown(value)) onUnknown();
    if (typeof value !== "object" || value === null || !holdsUnknown(value)) return value;
    if (!views.has(value)) {
      const traps = restOf(value) && fieldTraps(value, onUnknown);
      views.set(value, new Proxy(value, { ...traps, get: (target, name) => view(Reflect.get(target, name)) }) as Json);
    }
    return views.get(value);
  };
  return {
    read: (name) => view(scope.read(name)),
    get now() {
      onUnknown();
      return scope.now;
    },
    get calendars() {
      onUnknown();
      return scope.calendars;
    },
    random() {
      onUnknown();
      return scope.random();
    },
  };
}

/** One `{{ … }}`. Its result is exact unless it looked at something unknown, so `false && unknown` is false. */
function compileExpression(text: string, node: string, names: ReadonlySet<string>, book: SampleBook): Evaluate {
  const wire = wirePath(text, { names });
  if (wire) return (scope) => readPath(scope, wire, book);
  const compiled = compileValue(text, { names });
  const paths = analyzeTemplate(text, { names }).references.map(({ path }) => path.map(String));
  const source = text.slice(2, -2).trim();
  const readsOnlyId = paths.length > 0 && paths.every(([root, field]) => root === "run" && field === "id");
  return (scope) => {
    let unknown = false;
    try {
      const result = compiled.evaluate(
        watched(scope, () => {
          unknown = true;
        }),
      );
      // A real run has another id, so only what holds the id whole, such as a key, comes out alike.
      unknown ||= readsOnlyId && !JSON.stringify(result).includes(String(readPath(scope, ["run", "id"], book)));
      // The copy leaves the views behind.
      if (!unknown) return mapTexts(result, (part) => part);
    } catch (thrown) {
      if (!unknown || !(thrown instanceof Fault)) throw thrown;
    }
    const inputs = paths.map((path) => readPath(scope, path, book));
    // With no unknown input it read the clock or drew a number, which another node would not find the same.
    const result = computedSymbol(source, holdsUnknown(inputs) ? inputs : [node, inputs]);
    book.noteComputed(result, source, inputs);
    return result;
  };
}

/** Compiles a value of a node's config to be evaluated on data that may hold symbols. */
export function compileWithUnknowns(
  written: Json,
  node: string,
  names: ReadonlySet<string>,
  book: SampleBook,
): Evaluate {
  const templates = new Map<string, Evaluate>();
  mapTexts(written, (text) => {
    if (!hasExpression(text)) return text;
    const spans = analyzeTemplate(text, { names }).expressions;
    const parts = spans.map(({ from, to }, index) => ({
      evaluate: compileExpression(text.slice(from, to), node, names, book),
      tail: text.slice(to, spans[index + 1]?.from),
    }));
    const head = text.slice(0, spans[0]?.from);
    const [first] = parts;
    const isWhole = first && parts.length === 1 && head + first.tail === "";
    const joined: Evaluate = (scope) =>
      head + parts.map(({ evaluate, tail }) => asText(closed(evaluate(scope))) + tail).join("");
    templates.set(text, isWhole ? first.evaluate : joined);
    return text;
  });
  if (templates.size === 0) return () => written;
  // What the server holds is unknown, so that what is found is true on every server.
  const isServers = (name: string) => name === "secrets" || (name === ENV && !names.has(ENV));
  return (known) => {
    const scope = { ...known, read: (name: string) => (isServers(name) ? symbol(name) : known.read(name)) };
    return mapTexts(written, (text) => (templates.has(text) ? (templates.get(text) as Evaluate)(scope) : text));
  };
}
