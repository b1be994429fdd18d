import { hasExpression } from "@signalbox/expressions";
import type { Json } from "@signalbox/model";
import { type ReactNode, useState } from "react";
import { kindOfValue, readValue, valueWarning, writeValue } from "../expressions/value-text.ts";
import { cn } from "../ui/cn.ts";
import { CodeBox, type CodeBoxProps } from "./code-box.tsx";
import { PreviewLine, usePreview } from "./preview-line.tsx";
import { useDraft } from "./use-draft.ts";

type BoxProps = Omit<CodeBoxProps, "language">;

function PreviewedBox({ stored, tag, ...box }: BoxProps & { stored: Json | undefined; tag?: ReactNode }) {
  const preview = usePreview(stored);
  // The line stays after the focus has left: were it to go, what the user is about to click would move.
  const [visited, setVisited] = useState(false);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears of the focus of the text box inside it.
    <div className="relative flex min-w-0 flex-1 flex-col gap-1" onFocus={() => setVisited(true)}>
      <CodeBox language="template" {...box} invalid={box.invalid || preview?.state === "invalid"} />
      {tag && <span className="pointer-events-none absolute top-2 right-2 text-2xs text-faint">{tag}</span>}
      {preview && (visited || preview.state !== "no-sample") && <PreviewLine preview={preview} />}
    </div>
  );
}

/** Text, which may hold {{ expressions }}. */
export const ExpressionField = (props: BoxProps) => <PreviewedBox stored={props.value} {...props} />;

interface ValueFieldProps extends Omit<BoxProps, "value" | "onChange"> {
  value: Json | undefined;
  onChange(value: Json | undefined): void;
  /** What an empty box stands for. */
  blank?: Json;
}

/** Any JSON value. It says what type it has read, so that 42 and "42" are never mistaken for each other. */
export function ValueField({ value, onChange, blank, className, ...box }: ValueFieldProps) {
  const [text, setText] = useDraft(
    value,
    onChange,
    (stored) => (stored === blank ? "" : writeValue(stored)),
    (typed) => (typed === "" ? blank : readValue(typed)),
  );
  const warning = valueWarning(text);
  const speaksForItself =
    value === undefined || text === "" || text.includes("\n") || (typeof value === "string" && hasExpression(value));
  const tag = speaksForItself ? undefined : kindOfValue(value);
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-1">
      <PreviewedBox
        multiline
        {...box}
        value={text}
        onChange={setText}
        stored={value}
        tag={tag}
        className={cn(tag && "pr-10", typeof value === "object" && "font-mono text-xs", className)}
      />
      {warning && <p className="text-warning text-xs">{warning}</p>}
    </div>
  );
}
