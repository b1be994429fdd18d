import type { SignInSummary } from "@signalbox/model/api";
import { useMutation } from "@tanstack/react-query";
import { refreshShown } from "../api/live-updates.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { RelativeTime } from "../ui/time.tsx";

const METHODS = { password: "Password", invitation: "Invitation", "single-sign-on": "Single sign-on" };
/** A browser claims to be those after it too, so the first that fits is the one. */
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  Windows: "Windows",
  Mac: "macOS",
  Linux: "Linux",
};

function deviceOf(userAgent: string): string {
  const found = (names: Record<string, string>) =>
    Object.entries(names).find(([mark]) => userAgent.includes(mark))?.[1] ?? [];
  return [BROWSERS, SYSTEMS].flatMap(found).join(" on ") || "Unknown browser";
}

export function SignInList({ signIns, onEnd }: { signIns: SignInSummary[]; onEnd(id: string): Promise<unknown> }) {
  const ending = useMutation({ mutationFn: onEnd, onSettled: refreshShown });
  if (signIns.length === 0) return <p className="px-4 py-3 text-muted">Not signed in anywhere.</p>;
  return (
    <ul aria-label="Sign-ins" className="divide-y">
      {signIns.map(({ id, browser, method, at, from, current }) => (
        <li key={id} className="flex items-center gap-3 px-4 py-2.5">
          <div className="min-w-0 flex-1">
            <p className="truncate font-medium" title={browser}>
              {deviceOf(browser)}
            </p>
            <p className="text-muted text-xs">
              {METHODS[method]} · <RelativeTime at={at} /> · from {from}
            </p>
          </div>
          {current ? (
            <Badge tone="accent">This browser</Badge>
          ) : (
            <Button size="sm" busy={ending.isPending && ending.variables === id} onClick={() => ending.mutate(id)}>
              End
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
