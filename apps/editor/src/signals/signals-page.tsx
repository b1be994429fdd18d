import { RadioTower } from "lucide-react";
import { Suspense, useState } from "react";
import { useCan } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Loading } from "../ui/empty-state.tsx";
import { lazyExport } from "../ui/lazy-export.ts";
import { Page, PageHeader } from "../ui/page.tsx";
import { Tabs } from "../ui/tabs.tsx";
import { useFilters } from "../ui/use-filters.ts";
import { EmitDialog, type EmitDraft } from "./emit-dialog.tsx";
import { FiringDialog } from "./firing-dialog.tsx";
import { Firings } from "./firings.tsx";
import { SavedSignals } from "./saved-signals.tsx";

const SignalMap = lazyExport(
  () => import("./signal-map.tsx"),
  (module) => module.SignalMap,
);
const Declarations = lazyExport(
  () => import("../declarations/declarations-page.tsx"),
  (module) => module.DeclarationsPage,
);

const FIRINGS = { value: "firings", label: "Firings", Panel: Firings };
const TABS = [
  FIRINGS,
  { value: "saved", label: "Saved", Panel: SavedSignals },
  { value: "map", label: "Map", Panel: SignalMap },
  { value: "declarations", label: "Signals and Models", Panel: Declarations },
];

export function SignalsPage() {
  const [{ tab, signal, key, firing }, change] = useFilters("/signals");
  const [emitting, setEmitting] = useState<EmitDraft>();
  const { value, Panel } = TABS.find(({ value }) => value === tab) ?? FIRINGS;

  return (
    <Page title="Signals">
      <PageHeader title="Signals">
        {useCan("emit") && (
          <Button variant="primary" icon={RadioTower} onClick={() => setEmitting({ signal, key })}>
            Emit a signal
          </Button>
        )}
      </PageHeader>
      <Tabs
        label="Signals"
        tabs={TABS}
        value={value}
        onValueChange={(tab) => change({ tab })}
        className="flex-1"
        listClassName="px-4 md:px-6"
      >
        <Suspense fallback={<Loading />}>
          <Panel />
        </Suspense>
      </Tabs>
      {emitting ? (
        <EmitDialog
          initial={emitting}
          onEmitted={(firing) => change({ firing })}
          onClose={() => setEmitting(undefined)}
        />
      ) : (
        firing && <FiringDialog id={firing} onSendAgain={setEmitting} onClose={() => change({ firing: undefined })} />
      )}
    </Page>
  );
}
