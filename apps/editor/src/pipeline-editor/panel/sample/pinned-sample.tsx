import { asObject, isSameJson, ownField } from "@signalbox/model";
import { exampleOf, isTrigger, type NodeDefinition, outputType } from "@signalbox/nodes";
import { Pin, PinOff } from "lucide-react";
import { JsonField } from "../../../expression-field/json-field.tsx";
import { registry } from "../../../graph/registry.ts";
import { nodesById } from "../../../graph/wiring.ts";
import { Button } from "../../../ui/button.tsx";
import { withHiddenCredentials } from "../../draft/credentials.ts";
import { useDeclarations, useDocument, useEditor, useView } from "../../draft/hooks.ts";
import { useForm } from "../form/form-context.ts";
import { Section } from "../form/section.tsx";

export function PinnedSample({ definition }: { definition: NodeDefinition }) {
  const { nodeId, config } = useForm();
  const { commands, view } = useEditor();
  const declarations = useDeclarations();
  const pinned = useDocument(({ file }) => nodesById(file).get(nodeId)?.pinned);
  const ofRun = useView(({ runOutputs }) => ownField(runOutputs, nodeId));

  function pin(outputs: typeof pinned) {
    commands.setPinned(nodeId, outputs);
    // What was captured would otherwise go on hiding the user's edit.
    view.setState(({ captured: { [nodeId]: _, ...captured } }) => ({ captured }));
  }
  function pinExample() {
    const { error: _, ...outputs } = asObject(
      exampleOf(outputType({ id: nodeId, type: definition.type, config }, declarations, registry)),
    );
    pin(definition.usedOperation ? { ...outputs, ...definition.callsOutside?.outputs } : outputs);
  }

  const purpose = isTrigger(definition)
    ? "Later nodes preview their expressions with it."
    : "A test run takes it in place of this node's call. A real run ignores it.";
  return (
    <Section title="Sample output">
      {pinned ? (
        <JsonField
          label="Pinned sample"
          hint={`${purpose} It is saved in the pipeline's file.`}
          value={pinned}
          onChange={pin}
        />
      ) : (
        <p className="text-faint">{purpose}</p>
      )}
      <div className="flex flex-wrap gap-2">
        {ofRun && !isSameJson(withHiddenCredentials(ofRun), pinned) && (
          <Button size="sm" icon={Pin} onClick={() => pin(withHiddenCredentials(ofRun))}>
            Pin this run's output
          </Button>
        )}
        <Button size="sm" icon={pinned ? PinOff : Pin} onClick={pinned ? () => pin(undefined) : pinExample}>
          {pinned ? "Unpin" : "Pin a sample"}
        </Button>
      </div>
    </Section>
  );
}
