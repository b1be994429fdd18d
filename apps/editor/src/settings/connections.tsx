import type { Connection } from "@signalbox/model/api";
import { useQuery } from "@tanstack/react-query";
import { Link } from "@tanstack/react-router";
import { KeySquare } from "lucide-react";
import { api } from "../api/client.ts";
import { EditOrDelete } from "../api/delete-button.tsx";
import { ConnectButton } from "../connections/connect-button.tsx";
import { ConnectionDialog } from "../connections/connection-dialog.tsx";
import { ConnectionStatus, ConnectionTrouble, connectionsQuery } from "../connections/connection-state.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { formatDateTime } from "../ui/format.ts";
import { EditableList } from "./editable-list.tsx";

function Row({ connection, onEdit }: { connection: Connection; onEdit?: () => void }) {
  const { name, origins, connectedAt, connectedBy, lastLostAt } = connection;
  return (
    <li className="flex flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <span className="wrap-anywhere font-medium">{name}</span>
        <ConnectionStatus connection={connection} />
        {onEdit && (
          <div className="ml-auto flex gap-1">
            <ConnectButton connection={connection} />
            <EditOrDelete
              onEdit={onEdit}
              what={name}
              consequence="Its tokens are deleted, and calls through it will fail."
              onDelete={() => api.request("DELETE /api/connections/:name", { params: { name } })}
            />
          </div>
        )}
      </div>
      <p className="wrap-anywhere text-muted text-xs">
        For {origins.map((origin) => new URL(origin).host).join(", ")}
        {connectedAt && ` · connected by ${connectedBy} on ${formatDateTime(connectedAt)}`}
      </p>
      <ConnectionTrouble connection={connection} />
      {lastLostAt && (
        <Link to="/runs" search={{ status: "failed", endedFrom: lastLostAt }} className="link self-start text-xs">
          Runs that have failed since it lost access on {formatDateTime(lastLostAt)}
        </Link>
      )}
    </li>
  );
}

export function Connections() {
  const connections = useQuery(connectionsQuery);
  return (
    <EditableList
      title="Connections"
      description="Accounts at other services that pipelines use. Somebody signs in once, and Signalbox keeps the access alive."
      query={connections}
      newLabel="New connection"
      Dialog={ConnectionDialog}
      empty={
        <EmptyState icon={KeySquare} title="No connections yet">
          Add one and press Connect. Then choose it under Authentication in an HTTP Request or a connector.
        </EmptyState>
      }
    >
      {(all, edit) => (
        <ul aria-label="Connections" className="divide-y">
          {all.map((one) => (
            <Row key={one.name} connection={one} onEdit={edit && (() => edit(one))} />
          ))}
        </ul>
      )}
    </EditableList>
  );
}
