import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type {
  LanguageModelV3,
  LanguageModelV3CallOptions,
  LanguageModelV3Message,
  SharedV3ProviderOptions,
} from "@ai-sdk/provider";
import { asObject, type JsonObject } from "@signalbox/model";
import { type AgentConfig, type Llm, USUAL_URLS } from "../config.ts";
import type { Message, TurnInput } from "../messages.ts";

/** The one name under which the library gives back the signatures that Gemini puts on its tool calls. */
const COMPATIBLE = "google";

export const urlOf = ({ api, url }: Llm): string => url ?? USUAL_URLS[api];

/** The key and the URL are always given, since a library would otherwise read the server's own environment. */
export function modelOf(llm: Llm, send: typeof fetch): LanguageModelV3 {
  const settings = { baseURL: urlOf(llm), apiKey: llm.key ?? "", fetch: send };
  if (llm.api === "anthropic") return createAnthropic(settings)(llm.name);
  const abilities = { includeUsage: true, supportsStructuredOutputs: true };
  return createOpenAICompatible({ name: COMPATIBLE, ...settings, ...abilities }).chatModel(llm.name);
}

const optionsOf = (extra: JsonObject | undefined) => ({ providerOptions: extra as SharedV3ProviderOptions });

function toPrompt(message: Message): LanguageModelV3Message[] {
  if (message.role === "user") return [{ role: "user", content: [{ type: "text", text: message.text }] }];
  if (message.role === "tool") {
    const content = message.results.map(({ id, name, text, failed }) => ({
      type: "tool-result" as const,
      toolCallId: id,
      toolName: name,
      output: { type: failed ? ("error-text" as const) : ("text" as const), value: text },
    }));
    return [{ role: "tool", content }];
  }
  const { reasoning = [], text, toolCalls = [] } = message;
  // Providers refuse an empty text, and arguments that are no object, though their own model wrote them.
  const content = [
    ...reasoning.map((thought) => ({ type: "reasoning" as const, text: thought.text, ...optionsOf(thought.extra) })),
    ...(text.trim() === "" ? [] : [{ type: "text" as const, text }]),
    ...toolCalls.map(({ id, name, input, extra }) => ({
      type: "tool-call" as const,
      toolCallId: id,
      toolName: name,
      input: asObject(input),
      ...optionsOf(extra),
    })),
  ];
  return content.length > reasoning.length ? [{ role: "assistant", content }] : [];
}

export function requestOf({ instructions }: AgentConfig, turn: TurnInput): LanguageModelV3CallOptions {
  const { earlier = [], messages, tools, returns } = turn;
  // A server that holds its model to a schema may let it call no tool. So with tools, only a correction is held to it.
  const isHeld = tools.length === 0 || (messages.length > 1 && messages.at(-1)?.role === "user");
  const format = `Your final answer must be nothing but JSON that has this schema: ${JSON.stringify(returns)}`;
  const content = [instructions, returns && tools.length > 0 && format].filter(Boolean).join("\n\n");
  const system = content ? [{ role: "system" as const, content }] : [];
  return {
    prompt: [...system, ...[...earlier, ...messages].flatMap(toPrompt)],
    tools: tools.length > 0 ? tools.map((tool) => ({ type: "function", ...tool })) : undefined,
    responseFormat: returns && isHeld ? { type: "json", schema: returns, name: "answer" } : undefined,
    // OpenAI's strict mode refuses optional fields, and most Models. The node checks the answer itself.
    providerOptions: { [COMPATIBLE]: { strictJsonSchema: false } },
  };
}
