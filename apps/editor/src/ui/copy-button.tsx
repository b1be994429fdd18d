import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { IconButton } from "./button.tsx";
import { toast } from "./toast.tsx";

interface CopyButtonProps {
  /** A function is called only on a click, for text that is costly to make. */
  text: string | (() => string);
  label?: string;
  className?: string;
}

export function CopyButton({ text, label = "Copy", className }: CopyButtonProps) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(typeof text === "string" ? text : text());
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error("The browser did not allow copying. It does so only over HTTPS or on localhost.");
    }
  }
  return (
    <IconButton
      size="sm"
      label={copied ? "Copied" : label}
      icon={copied ? Check : Copy}
      className={className}
      onClick={copy}
    />
  );
}
