import { REQUEST_STATES } from "@signalbox/model/form";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { ChevronRight, ClipboardList } from "lucide-react";
import type { ReactNode } from "react";
import { useCan } from "../api/queries.ts";
import { listQuery, pagedQuery } from "../api/route-query.ts";
import { Badge } from "../ui/badge.tsx";
import { EmptyState, Pending } from "../ui/empty-state.tsx";
import { LoadMore } from "../ui/load-more.tsx";
import { Page, PageHeader } from "../ui/page.tsx";
import { SettingsCard } from "../ui/settings-card.tsx";
import { RelativeTime } from "../ui/time.tsx";

/** Someone with no scope gets no events. */
const POLLED = { refetchInterval: 30_000, refetchOnWindowFocus: true };

/** These pages are the server's own, so the link loads one. It keeps to the host that this page came from. */
function Row({ url, children }: { url: string; children: ReactNode }) {
  return (
    <li>
      <a
        href={new URL(url).pathname}
        className="flex min-h-13 items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-sunken"
      >
        {children}
        <ChevronRight className="size-4 shrink-0 text-faint" />
      </a>
    </li>
  );
}

export function FormsPage() {
  const forms = useQuery({ ...listQuery("GET /api/forms"), ...POLLED });
  const sent = useInfiniteQuery({ ...pagedQuery("GET /api/requests", { query: { limit: 25 } }), ...POLLED });
  const requests = sent.data?.pages.flatMap((page) => page.requests) ?? [];
  const builds = useCan("edit");
  return (
    <Page title="Forms">
      <PageHeader title="Forms" />
      <div className="flex-1 overflow-y-auto bg-canvas">
        <div className="mx-auto flex w-full max-w-xl flex-col gap-8 px-4 py-6">
          <SettingsCard title="Make a request" description="Choose a form to fill in.">
            {!forms.data ? (
              <Pending query={forms} />
            ) : forms.data.length === 0 ? (
              <EmptyState icon={ClipboardList} title="There are no forms yet">
                {builds
                  ? "Publish a pipeline that starts with a Form node."
                  : "Forms appear here once they are published."}
              </EmptyState>
            ) : (
              <ul aria-label="Forms" className="divide-y">
                {forms.data.map(({ url, title }) => (
                  <Row key={url} url={url}>
                    <ClipboardList className="size-4 shrink-0 text-muted" />
                    <span className="min-w-0 flex-1 truncate font-medium">{title}</span>
                  </Row>
                ))}
              </ul>
            )}
          </SettingsCard>
          {requests.length > 0 && (
            <SettingsCard title="Your requests" description="What you have sent, newest first.">
              <ul aria-label="Your requests" className="divide-y">
                {requests.map(({ url, title, status, sentAt, endedAt }) => (
                  <Row key={url} url={url}>
                    <div className="min-w-0 flex-1">
                      <p className="truncate font-medium">{title}</p>
                      <RelativeTime at={sentAt} className="text-muted text-xs" />
                    </div>
                    <Badge tone={status === "completed" ? "success" : endedAt ? "neutral" : "info"}>
                      {REQUEST_STATES[status].label}
                    </Badge>
                  </Row>
                ))}
              </ul>
              <LoadMore query={sent} />
            </SettingsCard>
          )}
        </div>
      </div>
    </Page>
  );
}
