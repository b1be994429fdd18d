import type { AnyNode, ArrowFunctionExpression, Expression, Identifier } from "acorn";
import type { Global } from "../library/entry.ts";
import { GLOBAL_ROOTS, GLOBALS } from "../library/index.ts";
import { Pattern } from "../runtime/pattern.ts";
import { CONSTANTS, type Path, splitPath, unchained } from "./paths.ts";
import { childrenOf, refusal } from "./supported.ts";
import { type Embedded, MOST_ERRORS, parseTemplate, type TemplateError } from "./template.ts";

const DEEPEST_SYNTAX = 400;

export interface NameOptions {
  /** The ids of the pipeline's nodes. One of them hides a global of the same name. */
  names?: Pick<ReadonlySet<string>, "has">;
}

export interface Arrow {
  outer: Arrow | undefined;
  /** Each parameter's place in a call's frame. */
  slots: Map<string, number>;
  /** Its count of syntax nodes and their depth: what one call costs. */
  size: number;
  height: number;
  level: number;
}

export interface Reference {
  root: Identifier;
  path: Path;
  end: number;
  within: Arrow | undefined;
}

function boundNames(pattern: AnyNode | null): string[] {
  if (!pattern) return [];
  if (pattern.type === "Identifier") return [pattern.name];
  if (pattern.type === "AssignmentPattern") return boundNames(pattern.left);
  return pattern.type === "Property" ? boundNames(pattern.value) : childrenOf(pattern).flatMap(boundNames);
}

export function arrowBinding(name: string, within: Arrow | undefined): Arrow | undefined {
  let arrow = within;
  while (arrow && !arrow.slots.has(name)) arrow = arrow.outer;
  return arrow;
}

/** Checks one expression and finds what each name in it means, for compiling, renaming and typing alike. */
export class Resolved {
  readonly references: Reference[] = [];
  /** Each mention of a parameter, with the function that binds it. */
  readonly parameters = new Map<Identifier, Arrow>();
  readonly globals = new Map<AnyNode, Global>();
  readonly arrows = new Map<AnyNode, Arrow>();
  readonly patterns = new Map<AnyNode, Pattern>();
  /** Where the names in `{ name }` start. */
  readonly shorthands = new Set<number>();
  error: TemplateError | undefined;
  readonly from: number;
  readonly to: number;
  readonly offset: number;

  constructor(
    readonly tree: Expression,
    { from, to, offset }: Embedded,
    private readonly options: NameOptions,
  ) {
    this.from = from;
    this.to = to;
    this.offset = offset;
    this.visit(tree, undefined, 0, false);
  }

  private refuse(node: AnyNode, message: string): void {
    this.error ??= { message, from: this.offset + node.start, to: this.offset + node.end };
  }

  private visit(node: AnyNode, within: Arrow | undefined, level: number, called: boolean): void {
    const refused = level > DEEPEST_SYNTAX ? "The expression is nested too deeply." : refusal(node);
    if (refused) this.refuse(node, refused);
    if (this.error) return;
    if (within) {
      within.size++;
      within.height = Math.max(within.height, level - within.level);
    }
    if (this.visitName(node, within, called)) return;
    if (node.type === "Property" && node.shorthand) this.shorthands.add(node.start);
    if (node.type === "Literal" && node.regex) this.visitPattern(node, node.regex);
    const inner = node.type === "ArrowFunctionExpression" ? this.enter(node, within, level) : within;
    for (const child of childrenOf(node)) {
      const isCallee =
        node.type === "CallExpression" ? child === node.callee : called && node.type === "ChainExpression";
      if (child) this.visit(child, inner, level + 1, isCallee);
      else if (inner) inner.size++;
    }
  }

  private enter(node: ArrowFunctionExpression, outer: Arrow | undefined, level: number): Arrow {
    const slots = new Map(node.params.flatMap(boundNames).map((name, slot) => [name, slot]));
    const arrow = { outer, slots, size: 0, height: 0, level };
    this.arrows.set(node, arrow);
    return arrow;
  }

  private visitPattern(node: AnyNode, { pattern, flags }: { pattern: string; flags: string }): void {
    try {
      this.patterns.set(node, new Pattern(pattern, flags));
    } catch (error) {
      this.refuse(node, (error as Error).message);
    }
  }

  /** Takes a name with the path that follows it. False if the node is not one, or its parts are to be visited. */
  private visitName(node: AnyNode, within: Arrow | undefined, called: boolean): boolean {
    if (node.type !== "Identifier" && node.type !== "MemberExpression") return false;
    const { base, steps } = splitPath(node);
    if (base.type !== "Identifier") return false;
    const arrow = arrowBinding(base.name, within);
    if (!arrow && GLOBAL_ROOTS.has(base.name)) {
      const global = GLOBALS.get([base.name, ...steps].join("."));
      const hidden = this.options.names?.has(base.name);
      // Outputs cannot be called, so naming a node `now` does not break `now()`.
      if (global && (called || !hidden)) this.globals.set(node, global);
      if (this.globals.has(node)) return true;
      if (!hidden) return this.visitUnknownGlobal(node, base.name, steps, called);
    }
    // The last name of `list.map(…)` is the method, and no part of the path.
    if ((called && steps.length > 0) || (!arrow && CONSTANTS.has(base.name))) return false;
    if (within) within.size += steps.length;
    if (arrow) this.parameters.set(base, arrow);
    else this.references.push({ root: base, path: [base.name, ...steps], end: unchained(node).end, within });
    return true;
  }

  private visitUnknownGlobal(node: AnyNode, root: string, steps: Path, called: boolean): boolean {
    // A method of a constant, as in `Math.PI.toFixed(2)`.
    if (called && steps.length > 1) return false;
    this.refuse(
      node,
      steps.length === 0
        ? `Name one of the functions of ${root}, after a dot.`
        : `There is no ${[root, ...steps].join(".")}.`,
    );
    return true;
  }
}

/** Parses and checks each `{{ … }}` of a text. */
export function resolveTemplate(text: string, options: NameOptions = {}) {
  const { embedded, errors } = parseTemplate(text);
  const resolved: Resolved[] = [];
  for (const found of embedded) {
    if (!found.tree) continue;
    const expression = new Resolved(found.tree, found, options);
    resolved.push(expression);
    if (expression.error && errors.push(expression.error) >= MOST_ERRORS) break;
  }
  return { embedded, resolved, errors: errors.sort((a, b) => a.from - b.from) };
}
