import { useQuery } from "@tanstack/react-query";
import { CirclePause } from "lucide-react";
import { api } from "../api/client.ts";

/** Only a restart ends a pause, so it is enough to ask each time that the connection is made. */
export function PausedNotice() {
  const health = useQuery({ queryKey: ["paused"], queryFn: () => api.request("GET /api/health"), gcTime: 0 });
  if (!health.data?.paused) return null;
  return (
    <p
      role="status"
      className="flex shrink-0 items-center justify-center gap-2 bg-warning-soft px-3 py-1 font-medium text-warning text-xs"
    >
      <CirclePause className="size-3.5 shrink-0" />
      The server is paused. You can look at everything, but no run starts or moves until it is started without --paused.
    </p>
  );
}
