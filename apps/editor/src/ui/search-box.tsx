import { useEffect, useEffectEvent, useState } from "react";
import { SearchInput } from "./input.tsx";

const TYPING_PAUSE_MS = 250;

interface SearchBoxProps {
  label: string;
  placeholder?: string;
  /** What is searched for now, which stands in the URL. */
  value: string | undefined;
  onSearch: (text: string | undefined) => void;
  className?: string;
}

/** Searches on Enter, or when typing pauses. */
export function SearchBox({ label, placeholder = label, value, onSearch, className }: SearchBoxProps) {
  const [typed, setTyped] = useState<string>();
  const [sent, setSent] = useState(value);
  const [seen, setSeen] = useState(value);
  if (value !== seen) {
    setSeen(value);
    // Anything but the echo of this box's own search, such as Back or "Clear filters", replaces what was typed.
    if (value !== sent) setTyped(undefined);
  }
  function search() {
    const text = typed?.trim() || undefined;
    if (typed === undefined || text === value) return;
    setSent(text);
    onSearch(text);
  }
  const onPause = useEffectEvent(search);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(onPause, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <SearchInput
      aria-label={label}
      placeholder={placeholder}
      maxLength={1000}
      className={className}
      value={typed ?? value ?? ""}
      onChange={(event) => setTyped(event.target.value)}
      onKeyDown={(event) => event.key === "Enter" && search()}
    />
  );
}
