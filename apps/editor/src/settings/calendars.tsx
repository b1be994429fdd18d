import type { NamedCalendar } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { CalendarDays, Plus } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { DeleteButton } from "../api/delete-button.tsx";
import { calendarsQuery, useCan } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { SettingsCard } from "../ui/settings-card.tsx";
import { Table, Td, Th, Tr } from "../ui/table.tsx";
import { CalendarDialog, DAY_NAMES } from "./calendar-dialog.tsx";

const openDays = ({ hours }: NamedCalendar) =>
  DAY_NAMES.flatMap(([day, name]) => (hours[day]?.length ? name.slice(0, 3) : [])).join(", ");

export function Calendars() {
  const calendars = useQuery(calendarsQuery);
  const [editing, setEditing] = useState<NamedCalendar | "new">();
  const edits = useCan("edit");
  const add = edits && (
    <Button variant="primary" icon={Plus} onClick={() => setEditing("new")}>
      New calendar
    </Button>
  );
  return (
    <SettingsCard
      title="Calendars"
      description="Opening hours and holidays, by which timeouts, reminders and delays count working time."
      action={add}
    >
      {!calendars.data ? (
        <Pending query={calendars} />
      ) : calendars.data.length === 0 ? (
        <EmptyState icon={CalendarDays} title="No calendars yet">
          Add one, then choose it under any timeout to wait for “3 working days”.
        </EmptyState>
      ) : (
        <Table aria-label="Calendars">
          <thead>
            <tr>
              <Th>Name</Th>
              <Th>Time zone</Th>
              <Th className="w-1/3">Open on</Th>
              <Th className="w-28">
                <span className="sr-only">Actions</span>
              </Th>
            </tr>
          </thead>
          <tbody>
            {calendars.data.map((one) => (
              <Tr key={one.name}>
                <Td className="font-medium">{one.name}</Td>
                <Td>{one.timezone}</Td>
                <Td>{openDays(one)}</Td>
                <Td>
                  {edits && (
                    <div className="flex justify-end gap-1">
                      <Button size="sm" aria-label={`Edit ${one.name}`} onClick={() => setEditing(one)}>
                        Edit
                      </Button>
                      <DeleteButton
                        what={one.name}
                        consequence="Nodes that count by it will fail until it is added again."
                        onDelete={() => api.request("DELETE /api/calendars/:name", { params: { name: one.name } })}
                      />
                    </div>
                  )}
                </Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
      {editing && (
        <CalendarDialog
          current={editing === "new" ? undefined : editing}
          taken={calendars.data?.map(({ name }) => name) ?? []}
          onClose={() => setEditing(undefined)}
        />
      )}
    </SettingsCard>
  );
}
