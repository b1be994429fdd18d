import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { flushSync } from "react-dom";
import type { Point } from "../../graph/wiring.ts";
import { formatCount } from "../../ui/format.ts";
import { groupBy } from "../../ui/group-by.ts";
import { bestMatches } from "../../ui/matching.ts";
import { focusCanvas } from "./places.ts";

export interface Choice {
  id: string;
  group: string;
  label: string;
  /** Shown after the label, and searched too. */
  hint?: string;
  /** Shown below the list while it is the one that Enter would take, and searched too. */
  help?: string;
  /** It is offered only to a search. */
  minor?: boolean;
  icon: ReactNode;
  trailing?: ReactNode;
  choose(): void;
}

interface PickerProps {
  label: string;
  placeholder: string;
  choices: Choice[];
  /** Where on the screen it opens. Left out, at the top. */
  near?: Point;
  header?: ReactNode;
  onKeyDown?(event: KeyboardEvent, query: string): void;
  onClose(): void;
}

const SIZE = { width: 400, height: 440 };
/** A keystroke costs what it draws, and only nine rows are in view. */
const MOST_FOUND = 20;
const MOST_LISTED = 80;
const within = (wanted: number, size: number, room: number) => Math.max(8, Math.min(wanted, room - size - 8));

/** A list to type into and choose from, which leaves the canvas in view. */
export function Picker({ label, placeholder, choices, near, header, onKeyDown, onClose }: PickerProps) {
  const [query, setQuery] = useState("");
  const [highlighted, setHighlighted] = useState("");
  const found = bestMatches(choices, query);
  const shown = found.slice(0, query.trim() ? MOST_FOUND : MOST_LISTED);
  const help = shown.find(({ id }) => id === highlighted)?.help;
  const groups = groupBy(shown, ({ group }) => (query.trim() ? "" : group));
  const { x, y } = near ?? { x: (innerWidth - SIZE.width) / 2, y: innerHeight / 6 };

  // At once, so that the next key, however soon it comes, goes to the canvas.
  function close() {
    flushSync(onClose);
    focusCanvas();
  }

  function handleKey(event: KeyboardEvent) {
    onKeyDown?.(event, query);
    // Tab is left to the browser, which moves on from the canvas. So the canvas traps nobody.
    if (event.key === "Tab") close();
  }

  return (
    <Dialog.Root open modal={false} onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Content
          aria-describedby={undefined}
          onEscapeKeyDown={focusCanvas}
          onFocusOutside={(event) => event.preventDefault()}
          onCloseAutoFocus={(event) => event.preventDefault()}
          className="fixed z-50 max-w-[calc(100vw-1rem)] animate-appear overflow-hidden rounded-xl border bg-raised shadow-pop outline-none"
          style={{
            width: SIZE.width,
            left: within(x, SIZE.width, innerWidth),
            top: within(y, SIZE.height, innerHeight),
          }}
        >
          <Dialog.Title className="sr-only">{label}</Dialog.Title>
          <Command
            label={label}
            value={highlighted}
            onValueChange={setHighlighted}
            shouldFilter={false}
            loop
            vimBindings={false}
            onKeyDown={handleKey}
          >
            <div className="flex items-center gap-2.5 border-b px-3.5">
              <Search className="size-4 shrink-0 text-faint" />
              <Command.Input
                autoFocus
                value={query}
                onValueChange={setQuery}
                placeholder={placeholder}
                className="h-11 w-full bg-transparent text-base outline-none placeholder:text-faint"
              />
            </div>
            {header}
            {found.length === 0 && (
              <p className="px-3.5 pt-4 pb-2 text-center text-muted">Nothing matches “{query}”.</p>
            )}
            <Command.List className="max-h-74 scroll-py-7 overflow-y-auto p-1.5">
              {[...groups].map(([group, members]) => (
                <Command.Group
                  key={group}
                  heading={group && <div className="px-2 pt-2 pb-1 font-medium text-faint text-xs">{group}</div>}
                >
                  {members.map((choice) => (
                    <Command.Item
                      key={choice.id}
                      value={choice.id}
                      className="flex h-8 cursor-pointer items-center gap-2.5 rounded-md px-2 aria-selected:bg-hover"
                      onSelect={() => {
                        close();
                        choice.choose();
                      }}
                    >
                      {choice.icon}
                      <span className="max-w-80 shrink-0 truncate">{choice.label}</span>
                      <span className="flex-1 truncate text-faint text-xs">{choice.hint}</span>
                      {choice.trailing}
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
              {found.length > shown.length && (
                <p className="px-2 py-1.5 text-faint text-xs">
                  And {formatCount(found.length - shown.length)} more. Type on to find them.
                </p>
              )}
            </Command.List>
            {help && (
              <p className="wrap-anywhere min-h-12.5 border-t bg-sunken px-3.5 py-2 text-muted text-xs">{help}</p>
            )}
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
