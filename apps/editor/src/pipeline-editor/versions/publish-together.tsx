import { BreakList } from "../../declarations/breaks.tsx";
import { plural } from "../../ui/format.ts";
import { Checkbox } from "../../ui/toggle.tsx";
import type { Together } from "./use-together.ts";

/** What publishing would break, and the drafts that can be published in the same step. */
export function PublishTogether({ together }: { together: Together }) {
  const { breaks, problems, related, chosen, choose } = together;
  return (
    <>
      {related.length > 0 && (
        <fieldset aria-label="Related drafts" className="flex flex-col gap-2 rounded-lg border px-3 py-2">
          <p className="font-medium">
            Publish related drafts too{" "}
            <span className="font-normal text-muted">They are checked together, and all are published or none.</span>
          </p>
          {related.map(({ id, name, version }) => (
            <div key={id} className="flex flex-col gap-1">
              <Checkbox
                label={name || id}
                hint={`${id}, as version ${(version ?? 0) + 1}`}
                checked={chosen.some((one) => one.id === id)}
                onCheckedChange={(isChosen) => choose(id, isChosen)}
              />
              {problems
                .filter(({ pipeline }) => pipeline === id)
                .map(({ node, field, message }) => (
                  <p key={`${node} ${field} ${message}`} className="wrap-anywhere pl-6 text-danger text-xs">
                    Its draft has a problem{node && ` at ${node}`}: {message}
                  </p>
                ))}
            </div>
          ))}
        </fieldset>
      )}
      {breaks.length > 0 && (
        <div className="rounded-lg border border-danger/40">
          <p role="alert" className="rounded-t-lg bg-danger-soft px-3 py-2 font-medium text-danger">
            This would break {plural(new Set(breaks.map(({ pipeline }) => pipeline)).size, "pipeline")}.
          </p>
          <BreakList breaks={breaks} />
        </div>
      )}
    </>
  );
}
