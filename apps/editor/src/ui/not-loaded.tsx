import { Callout } from "./callout.tsx";
import { Dialog } from "./dialog.tsx";

const TITLE = "This could not be loaded";
const ADVICE =
  "The server is out of reach, or has been upgraded. Reload the page once it is back; your edits are kept.";

/** Stands in for a part of a page, or for a dialog, whose script did not come. */
export function NotLoaded({ onClose }: { onClose?(): void }) {
  if (onClose) return <Dialog size="sm" title={TITLE} description={ADVICE} onOpenChange={onClose} />;
  return <Callout tone="warning" className="m-3">{`${TITLE}. ${ADVICE}`}</Callout>;
}
