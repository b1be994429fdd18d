import { GLOBALS } from "../library/index.ts";
import { CONSTANTS, type Path, splitPath } from "./paths.ts";
import { type NameOptions, resolveTemplate } from "./resolve.ts";
import { parseTemplate, type Span, soleExpression, type TemplateError } from "./template.ts";

export interface TemplateAnalysis {
  /** Each `{{ … }}`, with its braces. */
  expressions: Span[];
  /** The paths that are written out from a free name, which is `path[0]`. */
  references: (Span & { path: Path })[];
  errors: TemplateError[];
}

/** Never throws. All positions are offsets into `text`. */
export function analyzeTemplate(text: string, options?: NameOptions): TemplateAnalysis {
  const { embedded, resolved, errors } = resolveTemplate(text, options);
  return {
    expressions: embedded.map(({ from, to }) => ({ from, to })),
    references: resolved.flatMap(({ references, offset }) =>
      references.map(({ path, root, end }) => ({ path, from: offset + root.start, to: offset + end })),
    ),
    errors,
  };
}

/** The path, if the whole text is one path: a data wire. */
export function wirePath(text: string, options?: NameOptions): string[] | undefined {
  if (!text.startsWith("{{") || !text.endsWith("}}")) return undefined;
  const tree = soleExpression(text, parseTemplate(text).embedded)?.tree;
  if (!tree) return undefined;
  const { base, steps } = splitPath(tree);
  if (base.type !== "Identifier" || CONSTANTS.has(base.name)) return undefined;
  const path = [base.name, ...steps.map(String)];
  return GLOBALS.has(path.join(".")) && !options?.names?.has(base.name) ? undefined : path;
}
