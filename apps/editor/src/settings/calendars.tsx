import type { NamedCalendar } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { CalendarDays } from "lucide-react";
import { calendarsQuery } from "../api/queries.ts";
import { EmptyState } from "../ui/empty-state.tsx";
import { CalendarDialog, DAY_NAMES } from "./calendar-dialog.tsx";
import { EditableTable } from "./editable-table.tsx";

const openDays = ({ hours }: NamedCalendar) =>
  DAY_NAMES.flatMap(([day, name]) => (hours[day]?.length ? name.slice(0, 3) : [])).join(", ");

export function Calendars() {
  const calendars = useQuery(calendarsQuery);
  return (
    <EditableTable
      title="Calendars"
      description="Opening hours and holidays, by which timeouts, reminders and delays count working time."
      query={calendars}
      newLabel="New calendar"
      Dialog={CalendarDialog}
      empty={
        <EmptyState icon={CalendarDays} title="No calendars yet">
          Add one, then choose it under any timeout to wait for “3 working days”.
        </EmptyState>
      }
      kind="calendars"
      columns={[
        { title: "Name", cell: ({ name }) => <span className="font-medium">{name}</span> },
        { title: "Time zone", cell: ({ timezone }) => timezone },
        { title: "Open on", className: "w-1/3", cell: openDays },
      ]}
      consequence="Nodes that count by it will fail until it is added again."
    />
  );
}
