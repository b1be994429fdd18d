import {
  Fault,
  type JsonObject,
  type McpListing,
  type McpServer,
  type McpTool,
  type ModelDeclaration,
  modelFault,
  modelSchemaFault,
  toolsListedFor,
} from "@signalbox/model";
import type { Decision, OutsideCall, Resumption } from "../../decision.ts";
import { resumed } from "../../parts/waits.ts";
import { type Tool, toolName } from "./tool.ts";

/** What the executor is given for one call. */
export type McpCallInput = {
  server: McpServer;
  tool: Pick<McpTool, "name" | "inputSchema" | "readOnly">;
  input: JsonObject;
};

/** The error of a call that is known to have changed nothing. Any other may have taken effect. */
export const MCP_FAILED = "mcp-failed";

export function inDoubt(name: string, cause: string): { code: string; message: string } {
  const advice = 'If you find that it had no effect, retry the run with "restart" to send it again.';
  return {
    code: "tool-failed",
    message: `The call of "${name}" may have taken effect, so it is not made again. ${cause}${advice}`,
  };
}

/** A turn of the model, which names no tool, may always be made again. */
export function cutOffError({ input }: Partial<OutsideCall>) {
  const { tool } = (input ?? {}) as Partial<McpCallInput>;
  return tool && !tool.readOnly ? inDoubt(tool.name, "It was cut off before its reply came. ") : undefined;
}

const unlisted = (name: string): McpTool => ({
  name,
  inputSchema: { type: "object", properties: {} },
  readOnly: false,
});

/** A version has its servers' tools. A draft that is rehearsed does not, and goes by the names that it has. */
export function toolsOfServer(server: McpServer, only: string[] | undefined, listings?: readonly McpListing[]) {
  const listed = toolsListedFor(server, listings);
  return only ? [...new Set(only)].map((name) => listed?.find((tool) => tool.name === name) ?? unlisted(name)) : listed;
}

// The validator prepares a schema once for each such object.
const models = new WeakMap<McpTool, ModelDeclaration>();

function argumentsFault(tool: McpTool, input: JsonObject): string | undefined {
  const model = models.get(tool) ?? { schema: tool.inputSchema };
  models.set(tool, model);
  // A schema that cannot be checked here is left to its server.
  return modelSchemaFault(tool.name, model) ? undefined : modelFault(model, input, "arguments");
}

export function afterMcpCall(resumption: Resumption): Decision {
  const { outputs = {}, error } = resumed(resumption, "call");
  if (!error) return { do: "next", outputs };
  if (error.code === MCP_FAILED) return { do: "next", outputs: { error: error.message } };
  throw new Fault(error.code, error.message);
}

/** A call of it is an outside call. Given only a name, it takes any arguments. */
export function mcpTool(server: McpServer, known: McpTool | string): Tool {
  const tool = typeof known === "string" ? unlisted(known) : known;
  const { inputSchema, readOnly, description = tool.title } = tool;
  const name = toolName(tool.name);
  return {
    name,
    offer: () => ({ name, ...(description && { description }), inputSchema }),
    refusal(input) {
      const fault = argumentsFault(tool, input);
      return fault && `The arguments do not fit: ${fault}`;
    },
    begin: ({ input }) => ({
      do: "call",
      lane: "network",
      input: { server, tool: { name: tool.name, inputSchema, readOnly }, input } as JsonObject,
    }),
    resume: (_, resumption) => afterMcpCall(resumption),
  };
}
