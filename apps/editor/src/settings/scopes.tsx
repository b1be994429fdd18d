import { SCOPE_DESCRIPTIONS, SCOPES, type Scope } from "@signalbox/model/scopes";
import { Badge } from "../ui/badge.tsx";
import { Checkbox } from "../ui/toggle.tsx";

export const ScopeBadges = ({ scopes }: { scopes: Scope[] }) => (
  <div className="flex flex-wrap gap-1 py-2">
    {scopes.map((scope) => (
      <Badge key={scope} title={SCOPE_DESCRIPTIONS[scope]}>
        {scope}
      </Badge>
    ))}
  </div>
);

export function ScopesField({
  scopes,
  onChange,
  hint,
}: {
  scopes: Scope[];
  onChange(scopes: Scope[]): void;
  hint?: string;
}) {
  return (
    <fieldset className="flex flex-col gap-2">
      <legend className="mb-1.5 font-medium text-xs">Scopes</legend>
      {hint && <p className="text-faint text-xs">{hint}</p>}
      {SCOPES.map((scope) => (
        <Checkbox
          key={scope}
          label={scope}
          hint={SCOPE_DESCRIPTIONS[scope]}
          checked={scopes.includes(scope)}
          onCheckedChange={(on) => onChange(SCOPES.filter((other) => (other === scope ? on : scopes.includes(other))))}
        />
      ))}
    </fieldset>
  );
}
