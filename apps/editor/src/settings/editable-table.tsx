import { api } from "../api/client.ts";
import { EditOrDelete } from "../api/delete-button.tsx";
import { ActionsTh, HeadRow, Table, Td, Th, Tr } from "../ui/table.tsx";
import type { Column } from "../ui/virtual-table.tsx";
import { EditableList, type EditableListProps } from "./editable-list.tsx";

interface EditableTableProps<Item> extends Omit<EditableListProps<Item>, "children"> {
  label?: string;
  kind: "calendars" | "env" | "secrets";
  columns: Column<Item>[];
  /** Of deleting one. */
  consequence: string;
  editLabel?: string;
}

/** An `EditableList` with a row for each item. */
export function EditableTable<Item extends { name: string }>(props: EditableTableProps<Item>) {
  const { label = props.title, kind, columns, consequence, editLabel, ...list } = props;
  return (
    <EditableList {...list}>
      {(all, edit) => (
        <Table aria-label={label}>
          <HeadRow>
            {columns.map(({ title, className }) => (
              <Th key={title} className={className}>
                {title}
              </Th>
            ))}
            <ActionsTh className="w-36" />
          </HeadRow>
          <tbody>
            {all.map((one) => (
              <Tr key={one.name}>
                {columns.map(({ title, className, cell }) => (
                  <Td key={title} className={className}>
                    {cell(one)}
                  </Td>
                ))}
                <Td>
                  {edit && (
                    <EditOrDelete
                      what={one.name}
                      {...{ consequence, editLabel }}
                      onDelete={() => api.request(`DELETE /api/${kind}/:name`, { params: { name: one.name } })}
                      onEdit={() => edit(one)}
                    />
                  )}
                </Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
    </EditableList>
  );
}
