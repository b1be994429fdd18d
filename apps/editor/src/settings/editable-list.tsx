import type { UseQueryResult } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ComponentType, type ReactNode, useState } from "react";
import { useCan } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Pending } from "../ui/empty-state.tsx";
import { SettingsCard } from "../ui/settings-card.tsx";

export interface ItemDialogProps<Item> {
  /** Left out for a new one. */
  current?: Item;
  taken: string[];
  onClose(): void;
}

export interface EditableListProps<Item> {
  title: string;
  description: string;
  query: UseQueryResult<Item[]>;
  newLabel: string;
  empty: ReactNode;
  Dialog: ComponentType<ItemDialogProps<Item>>;
  /** Only those who may edit get `edit`. */
  children(items: Item[], edit?: (item: Item) => void): ReactNode;
}

/** A card of named things, with one dialog to add or change them. */
export function EditableList<Item extends { name: string }>(props: EditableListProps<Item>) {
  const { query, newLabel, empty, Dialog, children, ...heading } = props;
  const [editing, setEditing] = useState<{ current?: Item }>();
  const edit = useCan("edit") ? (current?: Item) => setEditing({ current }) : undefined;
  const add = edit && (
    <Button variant="primary" icon={Plus} onClick={() => edit()}>
      {newLabel}
    </Button>
  );
  const taken = query.data?.map(({ name }) => name) ?? [];
  return (
    <SettingsCard {...heading} action={add}>
      {!query.data ? <Pending query={query} /> : query.data.length === 0 ? empty : children(query.data, edit)}
      {editing && <Dialog {...editing} taken={taken} onClose={() => setEditing(undefined)} />}
    </SettingsCard>
  );
}
