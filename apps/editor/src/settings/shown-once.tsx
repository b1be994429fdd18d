import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Input } from "../ui/input.tsx";

interface ShownOnceProps {
  title: string;
  description: string;
  /** What the text is, such as "Token". */
  label: string;
  text: string;
  onClose(): void;
}

/** Hands over a secret of which the server keeps only the hash. */
export function ShownOnce({ title, description, label, text, onClose }: ShownOnceProps) {
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title={title} description={description} footer={done} irreplaceable onOpenChange={onClose}>
      <div className="flex items-center gap-2">
        <Input
          aria-label={label}
          readOnly
          className="font-mono text-xs"
          value={text}
          onFocus={(event) => event.target.select()}
        />
        <CopyButton label={`Copy the ${label.toLowerCase()}`} text={text} />
      </div>
    </Dialog>
  );
}
