import type { LanguageModelV3StreamPart, LanguageModelV3StreamResult } from "@ai-sdk/provider";
import { asObject, Fault, type Json, type JsonObject, quoteLongNumbers } from "@signalbox/model";
import { PassingFault } from "../../http-request/server/retry.ts";
import type { Reply, Thought, TurnOutputs } from "../messages.ts";
import type { Intake } from "./intake.ts";

/** For a provider that counts no tokens, so that a budget holds all the same. */
const CHARACTERS_IN_A_TOKEN = 4;
const tokensIn = (value: unknown) => Math.ceil((JSON.stringify(value) ?? "").length / CHARACTERS_IN_A_TOKEN);

type Finish = Extract<LanguageModelV3StreamPart, { finishReason: unknown }>;

/** What is not JSON stays text, and the model is told so. */
function argumentsIn(text: string): Json {
  try {
    return text.trim() === "" ? {} : JSON.parse(quoteLongNumbers(text));
  } catch {
    return text;
  }
}

const extraOf = ({ providerMetadata }: { providerMetadata?: object }) =>
  providerMetadata && { extra: JSON.parse(JSON.stringify(providerMetadata)) as JsonObject };

/** Why a reply that came to its end is no answer, if it is none. */
function faultIn({ unified }: Finish["finishReason"]): Fault | undefined {
  if (unified === "content-filter") return new Fault("llm-refused", "The model refused to answer.");
  if (unified !== "length") return undefined;
  const advice = "Ask for less, or raise the limit in the Model's Options.";
  return new Fault("llm-cut-off", `The model reached its limit of tokens before it had finished. ${advice}`);
}

/** Reads a turn as it streams. One that breaks off is thrown away whole, so that no half of a tool call is made. */
export async function readReply(
  { stream, request }: LanguageModelV3StreamResult,
  say: (text: string) => void,
  intake: Intake,
): Promise<{ outputs: TurnOutputs; fault?: Fault }> {
  const pieces: string[] = [];
  const reasoning: Thought[] = [];
  const toolCalls: NonNullable<Reply["toolCalls"]> = [];
  const ids = new Set<string>();
  let finish: Finish | undefined;
  for await (const part of stream) {
    intake.note(part);
    if (part.type === "text-delta") {
      pieces.push(part.delta);
      say(part.delta);
    } else if (part.type === "reasoning-start") reasoning.push({ text: "", ...extraOf(part) });
    else if (part.type === "reasoning-delta") {
      const thought = reasoning.at(-1) as Thought;
      Object.assign(thought, { text: thought.text + part.delta }, extraOf(part));
    } else if (part.type === "tool-call") {
      // Some servers give every call the same id.
      const id =
        part.toolCallId === "" || ids.has(part.toolCallId) ? `${part.toolCallId}_${ids.size}` : part.toolCallId;
      ids.add(id);
      toolCalls.push({ id, name: part.toolName, input: argumentsIn(part.input), ...extraOf(part) });
    } else if (part.type === "error") {
      throw new PassingFault(
        "llm-failed",
        `The model's reply broke off: ${asObject(part.error).message ?? part.error}`,
      );
    } else if ("finishReason" in part) finish = part;
  }
  if (finish?.finishReason.raw === undefined)
    throw new PassingFault("llm-failed", "The model's reply broke off before its end.");
  const reply = {
    text: pieces.join(""),
    ...(toolCalls.length > 0 && { toolCalls }),
    ...(reasoning.length > 0 && { reasoning }),
  };
  const { inputTokens, outputTokens } = finish.usage;
  const usage = { input: inputTokens.total ?? tokensIn(request?.body), output: outputTokens.total ?? tokensIn(reply) };
  return { outputs: { ...reply, usage }, fault: faultIn(finish.finishReason) };
}
