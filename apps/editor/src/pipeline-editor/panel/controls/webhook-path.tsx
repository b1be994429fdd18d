import { RefreshCw } from "lucide-react";
import { IconButton } from "../../../ui/button.tsx";
import { unguessablePath } from "../../draft/webhook-path.ts";
import { Copyable } from "../form/copyable.tsx";
import { asText } from "../form/form-model.ts";
import { usePublicUrl } from "../form/use-public-url.ts";
import { CaptureRequest } from "../sample/capture-request.tsx";
import type { ControlProps } from "./control-props.ts";
import { LiteralInput } from "./text.tsx";

export function WebhookPathControl(props: ControlProps) {
  const path = asText(props.value);
  const url = `${usePublicUrl()}/hooks/${path}`;
  return (
    <>
      <div className="flex gap-1">
        <LiteralInput {...props} className="font-mono text-xs" />
        <IconButton
          icon={RefreshCw}
          label="Make an unguessable one"
          onClick={() => props.onChange(unguessablePath())}
        />
      </div>
      {path && (
        <div className="order-last mt-1 flex flex-col gap-2">
          <Copyable text={url} label="Copy the URL" />
          <CaptureRequest />
        </div>
      )}
    </>
  );
}
