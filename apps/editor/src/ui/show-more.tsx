import { type ReactNode, useState } from "react";
import { Button } from "./button.tsx";
import { formatCount } from "./format.ts";

const FURTHER = 25;

/** The first few of a list that may be very long, and a button for more. */
export function ShowMore<Item>({
  items,
  first = 5,
  children,
}: {
  items: readonly Item[];
  first?: number;
  children: (item: Item) => ReactNode;
}) {
  const [shown, setShown] = useState(first);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <Button repeats size="sm" variant="ghost" className="self-start" onClick={() => setShown(shown + FURTHER)}>
          Show more ({formatCount(items.length - shown)} left)
        </Button>
      )}
    </>
  );
}
