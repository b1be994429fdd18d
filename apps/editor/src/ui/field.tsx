import { createContext, type ReactNode, use, useId } from "react";
import { cn } from "./cn.ts";

interface ControlProps {
  id?: string;
  "aria-labelledby"?: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}

const FieldContext = createContext<ControlProps>({});

/** What ties a control to the label, hint and error of the Field around it. One with a label of its own stands apart. */
export function useFieldControl(own?: { "aria-label"?: string }): ControlProps {
  const control = use(FieldContext);
  return own?.["aria-label"] ? {} : control;
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  optional?: boolean;
  /** Stands at the end of the label's line. */
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Field({ label, hint, error, optional, action, className, children }: FieldProps) {
  const id = useId();
  const note = error || hint;
  const control: ControlProps = {
    id,
    "aria-labelledby": `${id}-label`,
    "aria-describedby": note ? `${id}-note` : undefined,
    "aria-invalid": error ? true : undefined,
  };
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <div className="flex items-center gap-1.5 text-xs">
        <label id={`${id}-label`} htmlFor={id} className="truncate font-medium">
          {label}
        </label>
        {optional && <span className="text-faint">optional</span>}
        {action && <div className="ml-auto flex items-center gap-1">{action}</div>}
      </div>
      <FieldContext value={control}>{children}</FieldContext>
      {note && (
        <div id={`${id}-note`} className={cn("wrap-anywhere text-xs", error ? "text-danger" : "text-faint")}>
          {note}
        </div>
      )}
    </div>
  );
}
