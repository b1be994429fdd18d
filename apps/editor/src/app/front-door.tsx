import type { ReactNode } from "react";
import { Card, usePageTitle } from "../ui/page.tsx";

interface FrontDoorProps {
  title: string;
  heading: string;
  /** Stands below the card. */
  footer: ReactNode;
  children: ReactNode;
}

/** The look of the pages that come before the editor. */
export function FrontDoor({ title, heading, footer, children }: FrontDoorProps) {
  usePageTitle(title);
  return (
    <div className="m-auto flex w-full max-w-sm flex-col items-center gap-5 p-4 pb-24">
      <img src="/favicon.svg" alt="" className="size-11" />
      <h1 className="font-semibold text-xl tracking-tight">{heading}</h1>
      <Card className="flex w-full flex-col gap-4 p-5">{children}</Card>
      <div className="flex flex-col items-center gap-2 text-balance text-center text-muted text-xs">{footer}</div>
    </div>
  );
}
