import type { JsonObject } from "@signalbox/model";
import { nameSource } from "@signalbox/nodes";
import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useMemo } from "react";
import { api } from "../../../api/client.ts";
import { refreshShown } from "../../../api/live-updates.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { toast } from "../../../ui/toast.tsx";
import { type Credential, credentialsIn, withSecrets } from "../../draft/credentials.ts";
import { useForm } from "./form-context.ts";

const listed = (names: Iterable<string>) => new Intl.ListFormat("en-GB").format(new Set(names));
const offerFor = ({ length }: Credential[]) => (length === 1 ? "Make it a secret" : "Make them secrets");

/** `stripeToken` for a token that is sent to api.stripe.com. Without a host, the node lends its name. */
function secretName(nodeId: string, config: JsonObject, { name }: Credential): string {
  const service = /\/\/(?:[^/@"]*@)?(?:[\w-]+\.)*([a-z][\w-]*)\.[a-z]/i.exec(JSON.stringify(config))?.[1] ?? nodeId;
  const [first = "", ...rest] = `${service} ${name.replace(/^x-/i, "")}`.match(/[a-z][a-z\d]*/gi) ?? [];
  return first + rest.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

/** Stores a config's credentials as new secrets, never over others, and gives the node the config that reads them. */
function useMakeSecrets(config: JsonObject, onDone?: () => void) {
  const { nodeId, set } = useForm();
  return useMutation({
    async mutationFn() {
      const freeName = nameSource((await api.list("GET /api/secrets")).map(({ name }) => name));
      const secrets = new Map<string, string>();
      for (const credential of credentialsIn(config)) {
        const name = freeName(secretName(nodeId, config, credential));
        await api.request("PUT /api/secrets/:name", { params: { name }, body: { value: credential.value } });
        secrets.set(credential.value, name);
      }
      return secrets;
    },
    onSuccess(secrets) {
      set([], withSecrets(config, secrets));
      refreshShown();
      toast.success(`Saved as the ${secrets.size === 1 ? "secret" : "secrets"} ${listed(secrets.values())}.`);
      onDone?.();
    },
    gcTime: 0,
  });
}

/** Asks before a pasted config reaches the draft, which would be saved a moment later. */
export function PastedCredentialsDialog({ config, onClose }: { config: JsonObject; onClose(): void }) {
  const { set } = useForm();
  const credentials = credentialsIn(config);
  const making = useMakeSecrets(config, onClose);
  function pasteAsItIs() {
    set([], config);
    onClose();
  }
  return (
    <Dialog
      size="sm"
      title={`This command holds ${credentials.length === 1 ? "a credential" : "credentials"}`}
      description="Whoever can read or export this pipeline would see what is written in it. A secret is kept on the server, and is never shown again."
      onOpenChange={onClose}
      onSubmit={making.mutate}
      footer={
        <>
          <Button disabled={making.isPending} onClick={pasteAsItIs}>
            Leave in the pipeline
          </Button>
          <Button autoFocus type="submit" variant="primary" busy={making.isPending}>
            {offerFor(credentials)}
          </Button>
        </>
      }
    >
      <ul className="divide-y rounded-lg border">
        {credentials.map(({ name, value }) => (
          <li key={value} className="flex items-center gap-2 px-3 py-2">
            <KeyRound className="size-3.5 shrink-0 text-muted" />
            <span className="min-w-0 flex-1 truncate font-medium">{name}</span>
            <span className="font-mono text-muted text-xs">{value.slice(0, Math.min(4, value.length / 4))}••••••</span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

/** Points out the credentials that are written in a node's fields. They block nothing. */
export function WrittenCredentials() {
  const { config } = useForm();
  const credentials = useMemo(() => credentialsIn(config), [config]);
  const making = useMakeSecrets(config);
  if (credentials.length === 0) return null;
  return (
    <Callout tone="warning">
      <p>Whoever reads or exports this pipeline can see this node's {listed(credentials.map(({ name }) => name))}.</p>
      <Button size="sm" icon={KeyRound} className="mt-2" busy={making.isPending} onClick={() => making.mutate()}>
        {offerFor(credentials)}
      </Button>
    </Callout>
  );
}
