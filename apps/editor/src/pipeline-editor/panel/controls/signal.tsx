import { BUILT_IN_SIGNALS } from "@signalbox/model";
import { signalUses } from "@signalbox/nodes";
import { useRef, useState } from "react";
import { ParamChips } from "../../../declarations/param-chips.tsx";
import { registry } from "../../../graph/registry.ts";
import { Button } from "../../../ui/button.tsx";
import { useDeclarations, useEditor } from "../../draft/hooks.ts";
import { asText } from "../form/form-model.ts";
import { DeclareSignal } from "../signal/declare-signal.tsx";
import { keepUnsaved, unsavedSignal, useUnsavedSignal } from "../signal/unsaved-signals.ts";
import { Combobox } from "./combobox.tsx";
import type { ControlProps } from "./control-props.ts";

export function SignalControl({ value, onChange }: ControlProps) {
  const name = asText(value);
  const { signals } = useDeclarations();
  const declared = signals.get(name);
  const [editing, setEditing] = useState<string>();
  const isUnsaved = useUnsavedSignal(name) !== undefined;
  const { store } = useEditor();
  /** Where a new signal's form waits while the name that is being typed is empty or another signal's. */
  const formName = useRef(name);

  /** A new signal's unsaved form goes with its name. */
  function rename(text: string) {
    if (unsavedSignal(name)?.revision === 0) formName.current = name;
    onChange(text || undefined);
    const [from, form] = [formName.current, unsavedSignal(formName.current)];
    if (form?.revision !== 0 || text === "" || signals.has(text) || unsavedSignal(text)) return;
    const isStillUsed = signalUses(store.getState().file, registry).some(({ signal }) => signal === from);
    keepUnsaved(text, form);
    if (!isStillUsed) keepUnsaved(from, undefined);
  }

  const options = [...signals]
    .map(([signal, { params }]) => ({ value: signal, detail: params.map((param) => param.name).join(", ") }))
    .sort((a, b) => a.value.localeCompare(b.value));
  const declare = { value: name, label: `Declare “${name}”…`, onSelect: () => setEditing(name) };
  return (
    <>
      <Combobox
        value={name}
        onChange={rename}
        options={options}
        extra={name && !declared ? declare : undefined}
        placeholder="Choose one, or type a new name"
      />
      {editing === name || isUnsaved ? (
        <DeclareSignal
          key={name}
          name={name}
          declared={declared}
          asked={editing === name}
          onClose={() => setEditing(undefined)}
        />
      ) : (
        name && (
          <div className="flex flex-wrap items-center gap-1 text-faint text-xs">
            {declared ? <ParamChips params={declared.params} className="contents" /> : "New. Publishing declares it."}
            {!BUILT_IN_SIGNALS.has(name) && (
              <Button
                variant="ghost"
                size="sm"
                className="-mr-1.5 ml-auto h-6 px-1.5 text-accent"
                onClick={declare.onSelect}
              >
                {declared?.params.length ? "Edit parameters" : "Add parameters"}
              </Button>
            )}
          </div>
        )
      )}
    </>
  );
}
