import type { Capture } from "@signalbox/model/api";
import { useEffect } from "react";
import { create } from "zustand";
import { api } from "../../../api/client.ts";
import { hasStatus } from "../../../api/query-client.ts";
import { nodesById } from "../../../graph/wiring.ts";
import { toast } from "../../../ui/toast.tsx";
import { withHiddenCredentials } from "../../draft/credentials.ts";
import type { Editor } from "../../draft/editor.ts";
import type { Session } from "../../saving/session.ts";

const ROUTE = "/api/pipelines/:id/captures/:node";
const POLL_MS = 700;

/** Where a node listens for its sample, or why it no longer does. */
type CaptureState = { address: string } | { stopped: string } | undefined;

/** By node, for the pipeline that is open. It outlives the node's panel. */
export const useCaptures = create<Record<string, CaptureState>>(() => ({}));

const paramsOf = (editor: Editor, node: string) => ({ params: { id: editor.pipelineId, node } });
const configOf = (editor: Editor, node: string) => nodesById(editor.store.getState().file).get(node)?.config;

function addressOf(editor: Editor, node: string): string {
  const { method = "POST", path } = configOf(editor, node) ?? {};
  return JSON.stringify([method, path]);
}

const listening = () =>
  Object.entries(useCaptures.getState()).flatMap(([node, state]) =>
    state && "address" in state ? [{ node, state }] : [],
  );

export async function beginCapture({ editor, autosave }: Session, node: string): Promise<void> {
  const address = addressOf(editor, node);
  // The server looks the node up in the draft that it has.
  await autosave.flush();
  await api.request(`POST ${ROUTE}`, paramsOf(editor, node));
  useCaptures.setState({ [node]: { address } });
}

export function endCapture(editor: Editor, node: string, reason?: string): void {
  useCaptures.setState({ [node]: reason === undefined ? undefined : { stopped: reason } });
  api.request(`DELETE ${ROUTE}`, paramsOf(editor, node)).catch(toast.error);
}

/** Goes on with a capture that was begun before the pipeline was last closed, if there is one. */
export async function resumeCapture(editor: Editor, node: string): Promise<void> {
  const capture = await api.request(`GET ${ROUTE}`, paramsOf(editor, node)).catch(() => undefined);
  if (node in useCaptures.getState() || !capture?.url.endsWith(`/hooks/${configOf(editor, node)?.path}`)) return;
  useCaptures.setState({ [node]: { address: addressOf(editor, node) } });
}

function pin(editor: Editor, node: string, outputs: NonNullable<Capture["outputs"]>): void {
  // Headers carry credentials and signatures, which must not end up in a file that is exported.
  editor.commands.setPinned(node, withHiddenCredentials({ ...outputs, headers: {} }));
  editor.captureSample(node, outputs);
  toast.success("The request is captured. Its fields are now data pins.");
  endCapture(editor, node);
}

async function look(editor: Editor, node: string, state: { address: string }): Promise<void> {
  const isCurrent = () => useCaptures.getState()[node] === state;
  try {
    if (state.address !== addressOf(editor, node)) {
      return endCapture(editor, node, "The address has changed, so the old one is no longer listened to.");
    }
    const { outputs } = await api.request(`GET ${ROUTE}`, paramsOf(editor, node));
    if (outputs && isCurrent()) pin(editor, node, outputs);
  } catch (error) {
    // The server keeps a request that has come, so after any other error the next look finds it.
    if (hasStatus(error, 404) && isCurrent()) endCapture(editor, node, "No request came within 10 minutes.");
  }
}

/** Pins each sample request as it comes, for as long as the pipeline is open. */
export function useSampleCaptures({ editor }: Session): void {
  useEffect(() => {
    let isLooking = false;
    const timer = setInterval(async () => {
      if (isLooking) return;
      isLooking = true;
      await Promise.all(listening().map(({ node, state }) => look(editor, node, state)));
      isLooking = false;
    }, POLL_MS);
    return () => {
      clearInterval(timer);
      useCaptures.setState({}, true);
    };
  }, [editor]);
}
