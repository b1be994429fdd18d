import { CopyButton } from "../ui/copy-button.tsx";

export function Copyable({ text, label }: { text: string; label: string }) {
  return (
    <div className="flex items-start rounded-md border bg-sunken">
      <code className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1.5 pl-2.5 font-mono text-2xs text-muted">
        {text}
      </code>
      <CopyButton text={text} label={label} />
    </div>
  );
}
