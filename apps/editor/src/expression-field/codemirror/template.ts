import {
  autocompletion,
  type Completion,
  type CompletionContext,
  closeBrackets,
  insertBracket,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Suggestion, suggest } from "../../expressions/completions.ts";
import { pills, scopeFacet } from "./pills.ts";

function toCompletion({ label, kind, detail, help, subscript }: Suggestion, index: number): Completion {
  return {
    label,
    detail,
    info: help,
    boost: kind === "data" ? 1 : -50,
    sortText: String(index).padStart(6, "0"),
    apply(view, completion, wordStart, to) {
      const from = subscript && view.state.sliceDoc(wordStart - 2, wordStart) !== "?." ? wordStart - 1 : wordStart;
      const lead = view.state.sliceDoc(from - 2, from) === "{{" ? " " : "";
      const trail = view.state.sliceDoc(to, to + 2) === "}}" ? " " : "";
      const opensCall = kind === "function" && detail.startsWith("(") && view.state.sliceDoc(to, to + 1) !== "(";
      const text = lead + (subscript ?? label) + (opensCall ? "()" : "");
      view.dispatch({
        changes: { from, to, insert: text + trail },
        selection: { anchor: from + text.length - (opensCall && !detail.startsWith("()") ? 1 : 0) },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
      });
    },
  };
}

function complete({ state, pos, explicit }: CompletionContext) {
  const found = suggest(state.doc.toString(), pos, state.facet(scopeFacet));
  if (!found) return null;
  const invited = found.from < pos || /(\{\{\s*|\.)$/.test(state.sliceDoc(Math.max(0, pos - 4), pos));
  return explicit || invited ? { from: found.from, options: found.suggestions.map(toCompletion) } : null;
}

/** Closing a brace is a transaction of its own kind, which does not start completion. */
const completeAfterBraces = EditorView.updateListener.of(({ docChanged, state, transactions, view }) => {
  const { head } = state.selection.main;
  const typed = docChanged && transactions.some((transaction) => transaction.isUserEvent("input.type"));
  if (typed && state.sliceDoc(Math.max(0, head - 2), head) === "{{") startCompletion(view);
});

/** Typing over a selection replaces it, as in any other field. Left alone, `closeBrackets` would wrap it. */
const braceReplacesSelection = EditorView.inputHandler.of((view, from, to, text) => {
  if (text !== "{" || from === to) return false;
  view.dispatch({ changes: { from, to }, userEvent: "input.type" });
  view.dispatch(insertBracket(view.state, text) ?? view.state.update(view.state.replaceSelection(text)));
  return true;
});

/** Text that may hold {{ expressions }}. */
export const template: Extension = [
  pills,
  braceReplacesSelection,
  closeBrackets(),
  EditorState.languageData.of(() => [{ closeBrackets: { brackets: ["{"] } }]),
  autocompletion({ override: [complete], icons: false }),
  completeAfterBraces,
];
