import { type ReactNode, useLayoutEffect, useRef } from "react";

/** Keeps its height while `held`, so that a notice which comes or goes inside it moves nothing below. */
export function HeldHeight({ held, children }: { held: boolean; children: ReactNode }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.style.height = held ? `${box.current.getBoundingClientRect().height}px` : "";
  }, [held]);
  return (
    <div ref={box} className="overflow-hidden">
      {children}
    </div>
  );
}
