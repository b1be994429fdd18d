import { Button } from "../ui/button.tsx";
import { Callout } from "../ui/callout.tsx";
import { ChangedValue } from "../ui/changed-value.tsx";
import { declarationText, sameDeclaration } from "./differences.ts";
import { type BasedChange, useDeclared } from "./queries.ts";

/** Whether the server's declaration has become another since this change was begun. */
export function useIsInConflict(change: BasedChange): boolean {
  const { current, revision } = useDeclared(change);
  return revision !== change.revision && !(change.declaration && sameDeclaration(current, change.declaration));
}

interface ConflictProps {
  change: BasedChange;
  onLoadTheirs(): void;
  /** Gets the revision that saving is then to replace. */
  onKeepMine(revision: number): void;
}

export function Conflict({ change, onLoadTheirs, onKeepMine }: ConflictProps) {
  const { current, revision } = useDeclared(change);
  return (
    <Callout tone="warning">
      <div role="alert" className="flex flex-col gap-2">
        <p>
          {change.name} was {current ? "changed" : "deleted"} while you were editing it. Nothing is saved until you
          choose.
        </p>
        {current && change.declaration && (
          <ChangedValue
            label="Theirs, then yours"
            before={declarationText(current)}
            after={declarationText(change.declaration)}
          />
        )}
        <div className="flex gap-2">
          <Button size="sm" onClick={onLoadTheirs}>
            Load theirs
          </Button>
          <Button size="sm" onClick={() => onKeepMine(revision)}>
            Keep mine
          </Button>
        </div>
      </div>
    </Callout>
  );
}
