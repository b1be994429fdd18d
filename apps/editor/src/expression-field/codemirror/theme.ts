import { EditorView } from "@codemirror/view";

const color = (name: string) => `var(--color-${name})`;
const popup = {
  border: `1px solid ${color("line")}`,
  borderRadius: "8px",
  backgroundColor: color("raised"),
  boxShadow: "var(--shadow-pop)",
  color: color("ink"),
};

/** The box around the editor sets its font, height and border. */
export const theme = EditorView.theme({
  "&": { minHeight: "inherit", maxHeight: "inherit" },
  "&.cm-focused, .cm-content": { outline: "none" },
  ".cm-scroller": { flexGrow: "1", fontFamily: "inherit", lineHeight: "20px", overflow: "auto" },
  ".cm-content, .cm-gutter": { minHeight: "0", alignSelf: "stretch" },
  ".cm-content": { padding: "5px 0", caretColor: color("ink") },
  ".cm-line": { padding: "0 10px" },
  ".cm-placeholder": { color: color("faint") },
  ".cm-gutters": { border: "none", backgroundColor: "transparent", color: color("faint") },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0 0 6px" },

  ".cm-expression": { color: color("muted"), fontFamily: "var(--font-mono)", fontSize: "12px", wordSpacing: "-3px" },
  ".cm-unbroken": { whiteSpace: "pre" },
  ".cm-reference": {
    padding: "2px 4px",
    borderRadius: "5px",
    backgroundColor: color("accent-soft"),
    boxDecorationBreak: "clone",
    color: color("accent"),
    fontFamily: "var(--font-sans)",
    fontWeight: "500",
  },
  ".cm-fault": {
    color: color("danger"),
    textDecoration: `underline wavy ${color("danger")}`,
    textUnderlineOffset: "3px",
  },

  ".tok-keyword, .tok-bool, .tok-atom": { color: color("signal") },
  ".tok-string, .tok-string2": { color: color("pin-string") },
  ".tok-number": { color: color("pin-number") },
  ".tok-propertyName": { color: color("pin-object") },
  ".tok-comment": { color: color("faint"), fontStyle: "italic" },

  ".cm-tooltip": popup,
  ".cm-tooltip-below": { translate: "0 10px" },
  ".cm-tooltip-above": { translate: "0 -10px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": {
    width: "300px",
    maxHeight: "216px",
    padding: "4px",
    fontFamily: "var(--font-sans)",
    fontSize: "12px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": {
    display: "flex",
    gap: "12px",
    padding: "0 8px",
    borderRadius: "6px",
    lineHeight: "26px",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    backgroundColor: color("hover"),
    color: color("ink"),
  },
  ".cm-completionLabel, .cm-completionDetail": { overflow: "hidden", textOverflow: "ellipsis" },
  ".cm-completionDetail": { flex: "1", margin: "0", color: color("faint"), fontStyle: "normal", textAlign: "right" },
  ".cm-completionMatchedText": { color: color("accent"), fontWeight: "600", textDecoration: "none" },
  ".cm-tooltip.cm-completionInfo": {
    maxWidth: "240px",
    padding: "6px 10px",
    fontFamily: "var(--font-sans)",
    fontSize: "12px",
  },
});
