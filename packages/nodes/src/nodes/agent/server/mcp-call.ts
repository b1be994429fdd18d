/* One call of an MCP server's tool. The protocol has no idempotency key, so one that may have taken effect is not sent again. */
import {
  type CallToolResult,
  type ContentBlock,
  ProtocolError,
  ProtocolErrorCode,
  type Tool,
} from "@modelcontextprotocol/client";
import { Fault, type Json, type JsonObject } from "@signalbox/model";
import type { CallResult } from "../../../call.ts";
import type { CallContext } from "../../../server/executor.ts";
import { failedWith } from "../../http-request/server/retry.ts";
import type { AgentConfig } from "../config.ts";
import { inDoubt, MCP_FAILED, type McpCallInput } from "../mcp-tool.ts";
import { type Visit, visit } from "./mcp-client.ts";

/** The errors with which a server turns a request away before it runs the tool. */
const REFUSALS: number[] = [
  ProtocolErrorCode.ParseError,
  ProtocolErrorCode.InvalidRequest,
  ProtocolErrorCode.MethodNotFound,
  ProtocolErrorCode.InvalidParams,
];

function textOf(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return `[${block.name}: ${block.uri}]`;
  if (block.type !== "resource") return `[${block.mimeType}, left out]`;
  return "text" in block.resource ? block.resource.text : `[${block.resource.uri}, left out]`;
}

function outputsOf({ content = [], structuredContent, isError }: CallToolResult): JsonObject {
  const hasText = content.some(({ type }) => type === "text");
  const said =
    hasText || structuredContent === undefined ? content.map(textOf).join("\n") : (structuredContent as Json);
  return isError ? { error: said || "The tool failed." } : { result: said };
}

export async function callMcpTool(
  { timeout, retry }: AgentConfig,
  { call, signal, secrets, memory }: CallContext,
  { transport, env }: Pick<Visit, "transport" | "env">,
): Promise<CallResult> {
  const { server, tool, input } = call.input as McpCallInput;
  const { name, inputSchema, readOnly } = tool;
  const mayRepeat = readOnly || (call.restart && !call.cutOff);
  if (call.repeat && !mayRepeat) return { error: inDoubt(name, ""), noEffect: true };

  /** The requests of this try that were sent and not refused. */
  let effects = 0;
  const watcher: Visit["watcher"] = {
    onSent: () => effects++,
    onReply: ({ status }) => status >= 300 && status < 500 && effects--,
  };
  try {
    // Without its output schema, or the library would throw away a result that does not fit it.
    const toolDefinition = { name, inputSchema } as Tool;
    const circumstances = { transport, env, secrets, timeout, signal, memory, watcher };
    const result = await visit(server, circumstances, (client, options) =>
      client.callTool({ name, arguments: input }, { ...options, toolDefinition }),
    );
    return { outputs: outputsOf(result) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const wasRefused = error.cause instanceof ProtocolError && REFUSALS.includes(error.cause.code);
    if (effects > 0 && !wasRefused && !readOnly) return { error: inDoubt(name, `${error.message} `) };
    return { ...failedWith(error, call, retry), error: { code: MCP_FAILED, message: error.message }, noEffect: true };
  }
}
