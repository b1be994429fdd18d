import { CopyButton } from "../ui/copy-button.tsx";

export function Copyable({ text, label }: { text: string; label: string }) {
  return (
    <div className="flow-root rounded-md border bg-sunken">
      <CopyButton text={text} label={label} className="float-right" />
      <code className="block whitespace-pre-wrap break-all px-2.5 py-1.5 font-mono text-2xs text-muted">{text}</code>
    </div>
  );
}
