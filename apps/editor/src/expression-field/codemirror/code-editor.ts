import { closeBracketsKeymap, completionStatus } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Annotation, Compartment, type Extension, Prec, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder, tooltips } from "@codemirror/view";
import type { DataPath, DataScope } from "../../expressions/data-tree.ts";
import { droppedPath, referenceAt } from "../../expressions/insertion.ts";
import { scopeFacet } from "./pills.ts";
import { template } from "./template.ts";
import { theme } from "./theme.ts";

export type Language = "template" | "javascript" | "json";

interface EditorSettings {
  scope: DataScope;
  /** For the element that takes the focus: its name, description and state. */
  attributes: Record<string, string>;
  placeholder?: string;
  multiline?: boolean;
}

export interface Editor {
  configure(settings: EditorSettings): void;
  setText(text: string): void;
  insertPath(path: DataPath): void;
  focus(from: number, to: number): void;
  destroy(): void;
}

export type CreateEditor = (parent: HTMLElement, text: string, onChange: (text: string) => void) => Editor;

const fromOutside = Annotation.define<true>();

function insertPath(view: EditorView, path: DataPath, from: number, to: number): void {
  const insert = referenceAt(view.state.doc.toString(), from, path);
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true });
  view.focus();
}

const pathDrops = EditorView.domEventHandlers({
  drop(event, view) {
    const path = droppedPath(event.dataTransfer);
    if (!path) return false;
    const position = view.posAtCoords({ x: event.clientX, y: event.clientY }, false);
    insertPath(view, path, position, position);
    return true;
  },
});

/** The Escape that closes the list of completions closes nothing else. */
const containedEscape = Prec.highest(
  EditorView.domEventObservers({
    keydown(event, view) {
      if (event.key === "Escape" && completionStatus(view.state) === "active") event.stopPropagation();
    },
  }),
);

const settingsExtension = ({ scope, attributes, placeholder: hint, multiline }: EditorSettings): Extension => [
  scopeFacet.of(scope),
  EditorView.contentAttributes.of({ ...attributes, "aria-multiline": String(multiline ?? false), tabindex: "0" }),
  hint ? placeholder(hint) : [],
  multiline ? [] : keymap.of([{ key: "Enter", run: () => true, shift: () => true }]),
];

export async function loadEditor(language: Language): Promise<CreateEditor> {
  const syntax = language === "template" ? [template, pathDrops] : (await import("./source-code.ts"))[language];
  return (parent, doc, onChange) => {
    const settings = new Compartment();
    const view = new EditorView({
      parent,
      doc,
      extensions: [
        syntax,
        settings.of([]),
        containedEscape,
        history(),
        keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
        language === "javascript" ? [] : EditorView.lineWrapping,
        tooltips({ position: "fixed" }),
        theme,
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((change) => change.annotation(fromOutside)))
            onChange(state.doc.toString());
        }),
      ],
    });
    const inside = (position: number) => Math.min(position, view.state.doc.length);
    return {
      configure: (next) => view.dispatch({ effects: settings.reconfigure(settingsExtension(next)) }),
      setText(text) {
        if (view.state.toText(text).eq(view.state.doc)) return;
        view.dispatch({
          changes: { from: 0, to: view.state.doc.length, insert: text },
          annotations: [fromOutside.of(true), Transaction.addToHistory.of(false)],
        });
      },
      insertPath: (path) => insertPath(view, path, view.state.selection.main.from, view.state.selection.main.to),
      focus(from, to) {
        view.dispatch({ selection: { anchor: inside(from), head: inside(to) } });
        view.focus();
      },
      destroy: () => view.destroy(),
    };
  };
}
