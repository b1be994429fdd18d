import type { ReactNode } from "react";

export const Facts = ({ children }: { children: ReactNode }) => (
  <dl className="grid grid-cols-[5.5rem_minmax(0,1fr)] gap-x-3 gap-y-1.5">{children}</dl>
);

/** One line of Facts. Without a value, it is left out. */
export function Fact({ name, children }: { name: string; children: ReactNode }) {
  if (children === null || children === undefined || children === false) return null;
  return (
    <>
      <dt className="text-faint">{name}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}

export const Mono = ({ children }: { children: string }) => (
  <span title={children} className="font-mono text-xs">
    {children}
  </span>
);

export const None = () => <span className="text-faint">–</span>;
