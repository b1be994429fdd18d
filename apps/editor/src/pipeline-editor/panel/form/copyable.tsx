import { cn } from "../../../ui/cn.ts";
import { CopyButton } from "../../../ui/copy-button.tsx";

/** One line wraps, so that all of a URL is seen. Several keep their shape, and scroll. */
export function Copyable({ text, label }: { text: string; label: string }) {
  const scrolls = text.includes("\n");
  return (
    <div className="flex items-start rounded-md border bg-sunken">
      <code
        tabIndex={scrolls ? 0 : undefined}
        className={cn(
          "min-w-0 flex-1 py-1.5 pl-2.5 font-mono text-2xs text-muted",
          scrolls ? "overflow-x-auto whitespace-pre" : "break-all",
        )}
      >
        {text}
      </code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
