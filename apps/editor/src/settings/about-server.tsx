import { useQuery } from "@tanstack/react-query";
import { meQuery } from "../api/queries.ts";
import { Fact, Facts, Mono } from "../ui/facts.tsx";
import { SettingsCard } from "../ui/settings-card.tsx";

const DOCUMENTS = {
  "API reference": "/api/reference",
  "OpenAPI document": "/api/openapi.json",
  Metrics: "/api/metrics",
};

export function AboutServer() {
  const me = useQuery(meQuery).data;
  if (!me) return null;
  return (
    <SettingsCard title="This server" description="All that these pages do can be done through its API too.">
      <div className="p-4">
        <Facts>
          <Fact name="Version">{me.server.version}</Fact>
          <Fact name="Public URL">
            <Mono>{me.server.publicUrl}</Mono>
          </Fact>
          <Fact name="Database">{me.server.store === "sqlite" ? "SQLite" : "PostgreSQL"}</Fact>
          <Fact name="Your token">
            {me.name} <span className="text-muted">({me.scopes.join(", ")})</span>
          </Fact>
        </Facts>
      </div>
      <div className="flex flex-wrap gap-x-5 gap-y-1 border-t px-4 py-3">
        {Object.entries(DOCUMENTS).map(([name, href]) => (
          <a key={name} href={href} target="_blank" rel="noreferrer" className="link">
            {name}
          </a>
        ))}
      </div>
    </SettingsCard>
  );
}
