import { use, useEffect, useLayoutEffect, useRef, useState } from "react";
import { ScopeContext, useInsertTarget } from "../expressions/contexts.ts";
import { referenceAt } from "../expressions/insertion.ts";
import { cn } from "../ui/cn.ts";
import { useFieldControl } from "../ui/field.tsx";
import { CONTROL } from "../ui/input.tsx";
import type { CreateEditor, Editor, Language } from "./codemirror/code-editor.ts";

export interface CodeBoxProps {
  language: Language;
  value: string;
  onChange(text: string): void;
  /** Needed only outside a Field. */
  "aria-label"?: string;
  placeholder?: string;
  multiline?: boolean;
  invalid?: boolean;
  autoFocus?: boolean;
  className?: string;
}

const loaded = new Map<Language, CreateEditor>();

function useCodeMirror(language: Language): CreateEditor | undefined {
  const [create, setCreate] = useState(() => loaded.get(language));
  useEffect(() => {
    import("./codemirror/code-editor.ts")
      .then(({ loadEditor }) => loadEditor(language))
      .then((created) => {
        if (!loaded.has(language)) loaded.set(language, created);
        setCreate(() => loaded.get(language));
      })
      // Offline, the plain text area goes on doing the job.
      .catch(() => {});
  }, [language]);
  return create;
}

/** CodeMirror, and until that has loaded a plain text area, which hands over its text, focus and selection. */
export function CodeBox(props: CodeBoxProps) {
  const { language, value, onChange, placeholder, multiline = language !== "template", invalid } = props;
  const scope = use(ScopeContext);
  const control = useFieldControl(props);
  const faulty = Boolean(invalid || control["aria-invalid"]);
  const attributes = { ...control, "aria-label": props["aria-label"], "aria-invalid": faulty || undefined };

  const box = useRef<HTMLDivElement>(null);
  const plain = useRef<HTMLTextAreaElement>(null);
  const latest = useRef(props);
  const [editor, setEditor] = useState<Editor>();
  const [composing, setComposing] = useState(false);
  const loadedCreate = useCodeMirror(language);
  const create = composing ? undefined : loadedCreate;

  useLayoutEffect(() => {
    latest.current = props;
  });
  useLayoutEffect(() => {
    // A disabled fieldset stops a text area from being edited, but not CodeMirror.
    if (!create || !box.current || plain.current?.matches(":disabled")) return;
    const created = create(box.current, latest.current.value, (text) => latest.current.onChange(text));
    const { current: area } = plain;
    const handOver = () => area && created.focus(area.selectionStart, area.selectionEnd);
    if (area === document.activeElement) handOver();
    // The text area stays until the next render, and an effect may yet give it the focus.
    area?.addEventListener("focus", handOver);
    setEditor(created);
    return () => {
      area?.removeEventListener("focus", handOver);
      created.destroy();
    };
  }, [create]);
  useLayoutEffect(() => editor?.setText(value), [editor, value]);

  const attributesText = JSON.stringify(attributes);
  useLayoutEffect(
    () => editor?.configure({ scope, attributes: JSON.parse(attributesText), placeholder, multiline }),
    [editor, scope, attributesText, placeholder, multiline],
  );

  const becomeTarget = useInsertTarget((path) => {
    if (editor) return editor.insertPath(path);
    const { selectionStart: from = 0, selectionEnd: to = 0 } = plain.current ?? {};
    onChange(value.slice(0, from) + referenceAt(value, from, path) + value.slice(to));
  });

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears of the focus of the text box inside it.
    <div
      ref={box}
      onFocus={language === "template" ? becomeTarget : undefined}
      className={cn(
        CONTROL,
        "max-h-72 px-0",
        language !== "template" && "font-mono text-xs",
        faulty && "border-danger",
        props.className,
      )}
    >
      {!editor && (
        <textarea
          ref={plain}
          {...attributes}
          rows={1}
          value={value}
          placeholder={placeholder}
          spellCheck={false}
          // biome-ignore lint/a11y/noAutofocus: it takes the place of the control that had the focus.
          autoFocus={props.autoFocus}
          onFocus={({ target }) => props.autoFocus && target.setSelectionRange(value.length, value.length)}
          onChange={({ target }) => onChange(target.value)}
          onKeyDown={(event) => event.key === "Enter" && !multiline && event.preventDefault()}
          onCompositionStart={() => setComposing(true)}
          onCompositionEnd={() => setComposing(false)}
          className="field-sizing-content block max-h-[inherit] min-h-[inherit] w-full resize-none px-2.5 py-1.25 leading-5 outline-none placeholder:text-faint"
        />
      )}
    </div>
  );
}
