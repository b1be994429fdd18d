import { analyzeTemplate, FUNCTIONS, pathExpression } from "@signalbox/expressions";
import { typeLabel } from "@signalbox/nodes";
import {
  childrenOf,
  type DataPath,
  type DataScope,
  type Datum,
  datumAt,
  describeSample,
  flatten,
  typeOf,
} from "./data-tree.ts";

export interface Suggestion {
  label: string;
  kind: "data" | "function";
  /** Shown beside it: a sample, a type or a signature. */
  detail: string;
  help?: string;
  /** Takes the place of the dot and the name, for a field whose name cannot follow a dot. */
  subscript?: string;
}

const NAME = String.raw`[\p{ID_Start}_$][\p{ID_Continue}$]*`;
const PATH = String.raw`${NAME}(?:\??\.${NAME}|\[\d+\]|\["[^"]*"\]|\['[^']*'\])*`;
const AT_CURSOR = new RegExp(String.raw`(?:(?<owner>${PATH}|[)\]"'])\??\.)?(?<word>${NAME})?$`, "u");
const CALLBACK = new RegExp(String.raw`(${PATH})\.\w+\(\s*\(?\s*(${NAME})[^=()]*\)?\s*=>`, "gu");
const STRINGS = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g;
const MOST_PATHS = 400;
const LOOK_BEHIND = 400;

/** Where the code begins, if the position is between `{{` and `}}` or after a `{{` that is not closed yet. */
export function expressionStart(text: string, position: number): number | undefined {
  const around = analyzeTemplate(text).expressions.find(({ from, to }) => from + 2 <= position && position <= to - 2);
  if (around) return around.from + 2;
  const before = text.slice(0, position);
  const opening = before.lastIndexOf("{{");
  return opening >= 0 && !before.includes("}}", opening) ? opening + 2 : undefined;
}

function pathOf(code: string, { nodeIds }: DataScope): DataPath {
  return analyzeTemplate(`{{ ${code} }}`, { names: nodeIds }).references[0]?.path ?? [];
}

/** In `items.map(item => …`, `item` is an item of that list. */
function callbackParameters(code: string, scope: DataScope): Datum[] {
  return [...code.matchAll(CALLBACK)].flatMap(([, list = "", name = ""]) => {
    const item = datumAt(scope.roots, [...pathOf(list, scope), 0]);
    return item ? [{ ...item, path: [name] }] : [];
  });
}

function dataSuggestion(datum: Datum, label: string): Suggestion {
  const detail = datum.origin ?? (datum.sample === undefined ? typeLabel(datum.type) : describeSample(datum.sample));
  return { label, kind: "data", detail };
}

function functionSuggestions(on: string | undefined, prefix = ""): Suggestion[] {
  return FUNCTIONS.filter((f) => (on ? f.on === on : f.on !== "global") && f.name.startsWith(prefix)).map((f) => ({
    label: f.name.slice(prefix.length),
    kind: "function",
    detail: f.signature.slice(f.signature.includes("(") ? f.signature.indexOf("(") : f.signature.length),
    help: f.help,
  }));
}

function memberSuggestions(owner: Datum): Suggestion[] {
  const fields = childrenOf(owner).map((child): Suggestion => {
    const step = child.path.at(-1) ?? "";
    const access = pathExpression(["_", step]).slice(1);
    return { ...dataSuggestion(child, String(step)), subscript: access.startsWith(".") ? undefined : access };
  });
  const { type } = typeOf(owner);
  const methods = typeof type === "string" ? functionSuggestions(type === "integer" ? "number" : type) : [];
  return [...fields, ...methods];
}

/** What can be typed at a position, and where the word that it would replace begins. */
export function suggest(
  text: string,
  position: number,
  scope: DataScope,
): { from: number; suggestions: Suggestion[] } | undefined {
  const start = expressionStart(text, position);
  if (start === undefined) return undefined;
  const code = text.slice(Math.max(start, position - LOOK_BEHIND), position);
  if (/["']|\b\d+\.?$/.test(code.replace(STRINGS, "()"))) return undefined;

  const { owner, word = "" } = AT_CURSOR.exec(code)?.groups ?? {};
  const from = position - word.length;
  const roots = [...callbackParameters(code, scope), ...scope.roots];
  if (owner === undefined) {
    const rank = new Map(roots.map(({ path }, index) => [path[0], index]));
    const rankOf = ({ path }: Datum) => rank.get(path[0]) ?? 0;
    const paths = flatten(roots, roots.length + MOST_PATHS)
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map((datum) => dataSuggestion(datum, pathExpression(datum.path)));
    return { from, suggestions: [...paths, ...functionSuggestions("global")] };
  }
  const datum = datumAt(roots, pathOf(owner, scope));
  if (datum) return { from, suggestions: memberSuggestions(datum) };
  const isResult = /^[)\]"']$/.test(owner);
  return { from, suggestions: isResult ? functionSuggestions(undefined) : functionSuggestions("global", `${owner}.`) };
}
