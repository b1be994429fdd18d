import { Fault, isJsonObject, type Json, type JsonObject, measureJson, setField } from "@signalbox/model";
import type { AnyNode } from "acorn";
import { escapeHtml, escapeMarkdown } from "../library/encodings.ts";
import { beginExpression, joinTexts, type Scope, withBudget } from "../runtime/budget.ts";
import { checkSize, stringify, toJson } from "../runtime/json.ts";
import { checkDepth } from "../runtime/values.ts";
import { splitPath } from "../syntax/paths.ts";
import { type NameOptions, type Resolved, resolveTemplate } from "../syntax/resolve.ts";
import { hasExpression, type Span, soleExpression } from "../syntax/template.ts";
import { compileNode, readPath } from "./compile-node.ts";
import type { Frame } from "./context.ts";
import { encodesItself, joinUrl } from "./url-template.ts";

export interface CompiledValue {
  /** True if it holds no expression; `evaluate` then returns the value itself. */
  constant: boolean;
  /** The top-level names that it reads. */
  roots: string[];
  /** Gives a path's value by identity, and never changes its data. Throws Fault("expression-failed"). */
  evaluate(scope: Scope): Json;
}

interface Options extends NameOptions {
  /** `html` and `markdown` escape every value, also when the string is one expression alone. For `url`, see `joinUrl`. */
  escape?: "html" | "markdown" | "url";
}

const TOP_FRAME: Frame = { slots: [], outer: undefined };

function excerpt(text: string, { from, to }: Span): string {
  return to - from > 120 ? `${text.slice(from, from + 116)}… }}` : text.slice(from, to);
}

/** Whether the result is sure to be JSON already, so that the data in it need not be converted. */
function givesJson(node: AnyNode | null, roots: ReadonlySet<AnyNode>): boolean {
  const all = (...parts: (AnyNode | null)[]) => parts.every((part) => givesJson(part, roots));
  switch (node?.type) {
    case "Literal":
      return !node.regex && node.value !== Number.POSITIVE_INFINITY;
    case "Identifier":
    case "MemberExpression":
    case "ChainExpression": {
      const { base } = splitPath(node);
      return base.type === "MemberExpression" ? all(base.object) : roots.has(base);
    }
    case "LogicalExpression":
      return all(node.left, node.right);
    case "ConditionalExpression":
      return all(node.consequent, node.alternate);
    case "ArrayExpression":
      return all(...node.elements);
    case "ObjectExpression":
      return node.properties.every((field) => all(field.type === "Property" ? field.value : field));
    case "SpreadElement":
      return all(node.argument);
    default:
      return false;
  }
}

function compileExpression(text: string, expression: Resolved): () => Json {
  const evaluate = compileNode(expression.tree, { expression, within: undefined, compile: compileNode });
  const source = excerpt(text, expression);
  const isJson = givesJson(expression.tree, new Set(expression.references.map(({ root }) => root)));
  return () => {
    beginExpression(source);
    const value = evaluate(TOP_FRAME);
    return isJson || typeof value === "boolean" || typeof value === "string" ? (value as Json) : toJson(value);
  };
}

const shown = (value: Json): string =>
  value === null ? "" : typeof value === "string" ? value : (stringify(value) ?? "");

class ValueCompiler {
  readonly roots = new Set<string>();
  /** The last string that was one path and nothing else. */
  wire: { root: string; steps: (string | number)[] } | undefined;

  constructor(private readonly options: Options) {}

  /** Undefined for a value that holds no expression. */
  compile(value: Json): (() => Json) | undefined {
    if (typeof value === "string") return hasExpression(value) ? this.text(value) : undefined;
    if (Array.isArray(value)) {
      const items = this.parts(value);
      return items && (() => items.map((item) => item()));
    }
    if (!isJsonObject(value)) return undefined;
    const names = Object.keys(value);
    const fields = this.parts(Object.values(value))?.map((evaluate, i) => ({ name: names[i] as string, evaluate }));
    if (!fields) return undefined;
    return () => {
      const result: JsonObject = {};
      for (const { name, evaluate } of fields) setField(result, name, evaluate());
      return result;
    };
  }

  private parts(values: Json[]): (() => Json)[] | undefined {
    const compiled = values.map((value) => this.compile(value));
    return compiled.some(Boolean) ? values.map((value, i) => compiled[i] ?? (() => value)) : undefined;
  }

  private text(text: string): () => Json {
    const { embedded, resolved, errors } = resolveTemplate(text, this.options);
    const [error] = errors;
    if (error) {
      const around = embedded.find(({ from, to }) => from <= error.from && error.from < to) ?? error;
      throw new Fault("invalid-expression", `${error.message} In ${excerpt(text, around)}`);
    }
    for (const { references } of resolved) for (const { root } of references) this.roots.add(root.name);
    const escaped = { html: escapeHtml, markdown: escapeMarkdown, url: undefined }[this.options.escape ?? "url"];
    const sole = escaped ? undefined : soleExpression(text, resolved);
    if (sole) {
      const { base, steps } = splitPath(sole.tree);
      const root = sole.references[0]?.root;
      if (root === base) this.wire = { root: root.name, steps };
      return compileExpression(text, sole);
    }
    const show = escaped ? (value: Json) => escaped(shown(value)) : shown;
    const head = text.slice(0, resolved[0]?.from);
    const parts = resolved.map((expression, i) => ({
      evaluate: compileExpression(text, expression),
      encoded: encodesItself(expression),
      tail: text.slice(expression.to, resolved[i + 1]?.from),
    }));
    if (this.options.escape === "url") {
      const urlParts = parts.map(({ evaluate, tail, encoded }) => ({ text: () => shown(evaluate()), tail, encoded }));
      return () => joinUrl(head, urlParts);
    }
    return () => parts.reduce((done, { evaluate, tail }) => joinTexts(joinTexts(done, show(evaluate())), tail), head);
  }
}

/** Most objects that a field builds hold a few short values, and need no measuring. */
function isPlainlySmall(value: Json[] | JsonObject): boolean {
  if (Array.isArray(value)) return false;
  let size = 0;
  for (const name in value) {
    const field = value[name];
    size += name.length + (typeof field === "string" ? field.length : 1);
    if (size > 4096 || (typeof field === "object" && field !== null)) return false;
  }
  return true;
}

function withinLimits(value: Json): Json {
  if (typeof value === "object" && value !== null && !isPlainlySmall(value)) {
    const { size, depth } = measureJson(value);
    checkDepth(depth);
    checkSize(size);
  }
  return value;
}

/** Compiles any JSON value whose strings, at any depth, may hold `{{ }}`. Throws Fault("invalid-expression"). */
export function compileValue(value: Json, options: Options = {}): CompiledValue {
  const compiler = new ValueCompiler(options);
  const build = compiler.compile(value);
  const roots = [...compiler.roots];
  if (!build) return { constant: true, roots, evaluate: () => value };
  if (typeof value === "string" && compiler.wire) {
    // A data wire builds nothing and cannot fail, so it needs no budget.
    const { root, steps } = compiler.wire;
    return {
      constant: false,
      roots,
      evaluate: (scope) => (readPath(scope.read(root), steps) ?? null) as Json,
    };
  }
  const checked = () => withinLimits(build());
  return { constant: false, roots, evaluate: (scope) => withBudget(scope, checked) };
}
