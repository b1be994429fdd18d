import { type ReactNode, useId } from "react";

interface GroupProps {
  label: string;
  hint?: ReactNode;
  error?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

/** As a Field, but around several controls that each have a name of their own. */
export function Group({ label, hint, error, action, children }: GroupProps) {
  const id = useId();
  return (
    <fieldset aria-labelledby={id} className="flex min-w-0 flex-col gap-1.5 text-xs">
      <div className="flex items-center justify-between">
        <span id={id} className="font-medium">
          {label}
        </span>
        {action}
      </div>
      {hint && <p className="wrap-anywhere -mt-0.5 text-faint">{hint}</p>}
      {children}
      {error && <div className="wrap-anywhere text-danger">{error}</div>}
    </fieldset>
  );
}
