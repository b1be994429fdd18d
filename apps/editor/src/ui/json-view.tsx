import { type FileValue, isFile, type Json } from "@signalbox/model";
import { ChevronRight, Download } from "lucide-react";
import { useMemo, useState } from "react";
import { IconButton } from "./button.tsx";
import { cn } from "./cn.ts";
import { CopyButton } from "./copy-button.tsx";
import { downloadJson } from "./download.ts";
import { FileDownload } from "./file-download.tsx";
import { formatCount, plural } from "./format.ts";
import { Segmented } from "./tabs.tsx";

// However large the value, the page holds only this much of it until more is asked for.
const FIELDS_AT_ONCE = 100;
const STRING_AT_ONCE = 500;
const TEXT_AT_ONCE = 50_000;

const MODES = [
  { value: "tree", label: "Tree" },
  { value: "json", label: "JSON" },
] as const;

export function JsonView({ value, label = "Value", className }: { value: Json; label?: string; className?: string }) {
  const [mode, setMode] = useState<"tree" | "json">("tree");
  return (
    <figure aria-label={label} className={cn("min-w-0 rounded-md border bg-sunken", className)}>
      <div className="flex items-center border-b py-0.5 pr-0.5 pl-2.5">
        <span className="mr-auto truncate font-medium text-xs">{label}</span>
        <Segmented label="View" value={mode} onValueChange={setMode} options={MODES} className="mr-1 h-6" />
        <CopyButton label="Copy as JSON" text={() => JSON.stringify(value, null, 2)} />
        <IconButton
          size="sm"
          label="Download"
          icon={Download}
          onClick={() => downloadJson(`${label.toLowerCase()}.json`, value)}
        />
      </div>
      <div className="wrap-anywhere whitespace-pre-wrap px-2.5 py-2 font-mono text-xs leading-5">
        {mode === "json" ? (
          <JsonText value={value} />
        ) : isFilled(value) ? (
          <>
            <IfFile value={value} />
            <Fields value={value} depth={0} />
          </>
        ) : (
          <Leaf value={value} />
        )}
      </div>
    </figure>
  );
}

type Container = Extract<Json, object>;

const sizeOf = (value: Container) => (Array.isArray(value) ? value : Object.keys(value)).length;
const isFilled = (value: Json): value is Container => typeof value === "object" && value !== null && sizeOf(value) > 0;

function IfFile({ value }: { value: Container }) {
  const file = useMemo(() => (isFile(value) ? (value as FileValue) : undefined), [value]);
  return (
    file && (
      <div className="pl-4">
        <FileDownload file={file} />
      </div>
    )
  );
}

function More({ count, unit, onClick }: { count: number; unit: string; onClick: () => void }) {
  return (
    <button type="button" className="link block font-sans" onClick={onClick}>
      Show more ({formatCount(count)} {unit} left)
    </button>
  );
}

function LongText({ text, atOnce }: { text: string; atOnce: number }) {
  const [shown, setShown] = useState(atOnce);
  return (
    <>
      {text.slice(0, shown)}
      {text.length > shown && (
        <More count={text.length - shown} unit="characters" onClick={() => setShown(shown + TEXT_AT_ONCE)} />
      )}
    </>
  );
}

function JsonText({ value }: { value: Json }) {
  const text = useMemo(() => JSON.stringify(value, null, 2), [value]);
  return <LongText text={text} atOnce={TEXT_AT_ONCE} />;
}

const LEAF_COLOURS: Record<string, string> = {
  string: "text-pin-string",
  number: "text-pin-number",
  // The red of its pins would read as an error.
  boolean: "text-signal",
};

function Leaf({ value }: { value: Json }) {
  return (
    <span className={LEAF_COLOURS[typeof value] ?? "text-faint"}>
      {typeof value === "string" ? <LongText text={`"${value}"`} atOnce={STRING_AT_ONCE} /> : JSON.stringify(value)}
    </span>
  );
}

function Fields({ value, depth }: { value: Container; depth: number }) {
  const [shown, setShown] = useState(FIELDS_AT_ONCE);
  const size = useMemo(() => sizeOf(value), [value]);
  const fields = Object.entries(Array.isArray(value) ? value.slice(0, shown) : value).slice(0, shown);
  return (
    <>
      {fields.map(([name, field]) => (
        <FieldLine key={name} name={name} value={field} depth={depth} openAtFirst={depth < 2 && size <= 10} />
      ))}
      {size > shown && (
        <More
          count={size - shown}
          unit={Array.isArray(value) ? "items" : "fields"}
          onClick={() => setShown(shown + 5 * FIELDS_AT_ONCE)}
        />
      )}
    </>
  );
}

function FieldLine({
  name,
  value,
  depth,
  openAtFirst,
}: {
  name: string;
  value: Json;
  depth: number;
  openAtFirst: boolean;
}) {
  const [open, setOpen] = useState(() => openAtFirst && !isFile(value));
  const title = <span className="text-muted">{name.slice(0, STRING_AT_ONCE)}: </span>;
  if (!isFilled(value)) {
    return (
      <div className="pl-4">
        {title}
        <Leaf value={value} />
      </div>
    );
  }
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full rounded-sm text-left hover:bg-hover"
      >
        <ChevronRight className={cn("mt-1 mr-1 size-3 shrink-0 text-faint", open && "rotate-90")} />
        {title}
        <span className="shrink-0 font-sans text-faint">
          {plural(sizeOf(value), Array.isArray(value) ? "item" : "field")}
        </span>
      </button>
      <IfFile value={value} />
      {open && (
        <div className="ml-1.5 border-l pl-1.5">
          <Fields value={value} depth={depth + 1} />
        </div>
      )}
    </div>
  );
}
