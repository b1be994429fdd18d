import type { CompletionContext } from "@codemirror/autocomplete";
import { autocompletion, closeBrackets } from "@codemirror/autocomplete";
import { completionPath, javascriptLanguage, localCompletionSource } from "@codemirror/lang-javascript";
import { jsonLanguage } from "@codemirror/lang-json";
import { bracketMatching, indentOnInput, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import type { Extension, Range } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { childrenOf, datumAt } from "../../expressions/data-tree.ts";
import { scopeFacet } from "./pills.ts";

function completeData(context: CompletionContext) {
  const found = completionPath(context);
  if (!found || (found.path.length === 0 && !found.name && !context.explicit)) return null;
  const { roots } = context.state.facet(scopeFacet);
  const owner = datumAt(roots, [...found.path]);
  const members = found.path.length === 0 ? roots : owner ? childrenOf(owner) : [];
  const names = members.map(({ path }) => String(path.at(-1))).filter((name) => /^[a-z_$][\w$]*$/i.test(name));
  return { from: context.pos - found.name.length, options: names.map((label) => ({ label })) };
}

const syntaxFaults = EditorView.decorations.compute(["doc"], (state) => {
  const fault = Decoration.mark({ class: "cm-fault", attributes: { title: "There is a syntax error here." } });
  const marks: Range<Decoration>[] = [];
  syntaxTree(state).iterate({
    enter({ type, from, to }) {
      if (type.isError && to > 0) marks.push(fault.range(Math.min(from, to - 1), to));
    },
  });
  return Decoration.set(marks, true);
});

const common = [
  syntaxHighlighting(classHighlighter),
  syntaxFaults,
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
];

export const json: Extension = [jsonLanguage, common];

export const javascript: Extension = [
  javascriptLanguage,
  common,
  lineNumbers(),
  autocompletion({ override: [localCompletionSource, completeData], icons: false }),
];
