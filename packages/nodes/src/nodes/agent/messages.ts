// A conversation as it is stored, in the same form for both protocols.
import type { Json, JsonObject, JsonSchema } from "@signalbox/model";
import type { ToolCall } from "../../decision.ts";
import { asText } from "../../parts/schemas.ts";

export type Usage = { input: number; output: number };

/** `extra` is what the provider wants back with a part of its reply, such as the signature of a thinking block. */
export type Thought = { text: string; extra?: JsonObject };
export type Reply = { text: string; toolCalls?: (ToolCall & { extra?: JsonObject })[]; reasoning?: Thought[] };
/** In the memory, `call` counts its execution's tool calls, since a model may use one id for several. */
export type ToolResult = { id: string; name: string; text: string; failed?: true; call?: number };

export type Message =
  { role: "user"; text: string } | ({ role: "assistant" } & Reply) | { role: "tool"; results: ToolResult[] };

export type ToolOffer = { name: string; description?: string; inputSchema: JsonSchema };

/** What the executor is given for one turn. `earlier` is the memory, which the engine adds as the call is made. */
export type TurnInput = { messages: Message[]; tools: ToolOffer[]; returns?: JsonSchema; earlier?: Message[] };
export type TurnOutputs = Reply & { usage: Usage };

/** More would fill most models' context. */
const LONGEST_RESULT = 200_000;

export const cutTo = (length: number, text: string): string =>
  text.length <= length
    ? text
    : `${text.slice(0, length).replace(/[\ud800-\udbff]$/, "")}… [cut from ${text.length} characters]`;

/** A tool call's result for the model. With no `outputs`, the call was closed before it ended. */
function resultOf({ id, name }: ToolCall, outputs?: { result?: Json; error?: Json }): ToolResult {
  const { result = null, error } = outputs ?? { error: "The call was interrupted. It may have taken effect." };
  if (error !== undefined) return { id, name, text: cutTo(LONGEST_RESULT, `Error: ${asText(error)}`), failed: true };
  return { id, name, text: cutTo(LONGEST_RESULT, asText(result) || "Done, with no output.") };
}

function openCalls(messages: Message[]): ToolCall[] {
  const last = messages.at(-1);
  return (last?.role === "assistant" && last.toolCalls) || [];
}

/** The conversation with a result for each call of its last turn, without which no provider takes it. */
export function withResults(messages: Message[], outputs: (JsonObject | undefined)[] = []): Message[] {
  const results = openCalls(messages).map((call, index) => resultOf(call, outputs[index]));
  return results.length > 0 ? [...messages, { role: "tool", results }] : messages;
}
