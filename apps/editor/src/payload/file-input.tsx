import type { Json } from "@signalbox/model";
import { Paperclip } from "lucide-react";
import { buttonClass } from "../ui/button.tsx";
import { useFieldControl } from "../ui/field.tsx";
import { toast } from "../ui/toast.tsx";

/** A file as a run holds it. */
const valueOfFile = (file: File) =>
  new Promise<Json>((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      const base64 = String(reader.result).split(";base64,")[1] ?? "";
      resolve({ filename: file.name, type: file.type || "application/octet-stream", size: file.size, base64 });
    };
    reader.readAsDataURL(file);
  });

interface FileInputProps {
  many: boolean;
  /** The names of the files that it holds. */
  chosen: string;
  onChoose(files: Json | undefined): void;
}

export function FileInput({ many, chosen, onChoose }: FileInputProps) {
  async function choose(list: FileList | null) {
    const files = await Promise.all([...(list ?? [])].map(valueOfFile));
    onChoose(many && files.length > 0 ? files : files[0]);
  }
  return (
    <label className="relative flex items-center gap-2 rounded-md has-focus-visible:outline-2 has-focus-visible:outline-accent">
      <input
        {...useFieldControl()}
        type="file"
        multiple={many}
        className="sr-only"
        onChange={(event) => choose(event.target.files).catch(toast.error)}
      />
      <span className={buttonClass()}>
        <Paperclip className="size-3.5" />
        {many ? "Choose files" : "Choose a file"}
      </span>
      <span className="truncate text-muted">{chosen}</span>
    </label>
  );
}
