import { Facet, type Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { analyzeTemplate } from "@signalbox/expressions";
import { NO_DATA } from "../../expressions/contexts.ts";
import { type DataScope, datumAt } from "../../expressions/data-tree.ts";

export const scopeFacet = Facet.define<DataScope, DataScope>({
  combine: ([scope]) => scope ?? NO_DATA,
});

/** An expression of up to this many characters fits on a line of the side panel, and is not split over two. */
const LONGEST_UNBROKEN = 36;

/** Marks, not widgets: the text of a pill stays text, to be edited, selected and read aloud. */
export const pills = EditorView.decorations.compute(["doc", scopeFacet], (state) => {
  const { roots, nodeIds } = state.facet(scopeFacet);
  const { expressions, references, errors } = analyzeTemplate(state.doc.toString(), { names: nodeIds });
  const marks: Range<Decoration>[] = [];
  const mark = (from: number, to: number, name: string, title?: string) => {
    if (from < to) marks.push(Decoration.mark({ class: name, attributes: title ? { title } : {} }).range(from, to));
  };
  for (const { from, to } of expressions) {
    mark(from, to, to - from <= LONGEST_UNBROKEN ? "cm-expression cm-unbroken" : "cm-expression");
  }
  for (const { path, from, to } of references) {
    if (datumAt(roots, path) || nodeIds.has(String(path[0]))) mark(from, to, "cm-reference");
    else mark(from, to, "cm-fault", `“${path[0]}” is not available at this node.`);
  }
  for (const { message, from, to } of errors) {
    const end = Math.min(Math.max(to, from + 1), state.doc.length);
    mark(Math.max(0, Math.min(from, end - 1)), end, "cm-fault", message);
  }
  return Decoration.set(marks, true);
});
