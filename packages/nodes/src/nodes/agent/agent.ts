import { analyzeTemplate } from "@signalbox/expressions";
import type { Declarations, Json, JsonObject } from "@signalbox/model";
import { checkedConfig } from "../../config/checked.ts";
import { templatesIn } from "../../config/shape.ts";
import { defineNode, type Mistake, type NodeDefinition, type StepContext } from "../../definition.ts";
import { ANY, dataPin, INTEGER, objectOf, payloadPins, TEXT, UNDO_OUTPUTS, undoablePins } from "../../parts/pins.ts";
import { paramsIn, rowsOf, textOf } from "../../parts/written.ts";
import { brokenLinks } from "../call-pipeline/callee.ts";
import { type AgentConfig, configSchema, FIELDS, type Settings, settingsSchema } from "./config.ts";
import { mcpUses, mistakesInListed, SERVER_FIELDS, toolRowMistakes } from "./mcp-server.ts";
import { cutOffError } from "./mcp-tool.ts";
import { withCallUndone } from "./memory.ts";
import type { Message } from "./messages.ts";
import { SAMPLES } from "./samples.ts";
import { summary } from "./summary.ts";
import { toolName } from "./tool.ts";
import { callTool } from "./tools.ts";
import { begin, goOn } from "./turns.ts";

const NOTHING_DECLARED: Declarations = { signals: new Map(), models: new Map() };

/** The config of a node that reads secrets comes as it was evaluated, and has yet to be checked. */
function situationOf(config: AgentConfig, context: StepContext) {
  const { declarations = NOTHING_DECLARED } = context;
  const definition = { title: "Agent", fields: FIELDS, schema: settingsSchema } as unknown as NodeDefinition;
  return { settings: checkedConfig(definition, config as JsonObject) as Settings, declarations, context };
}

const pipelinesIn = ({ tools }: JsonObject) => rowsOf(tools).map((row) => textOf(row.pipeline));

function toolsNamedTwice(written: JsonObject): Mistake[] {
  const names = pipelinesIn(written).map((pipeline) => pipeline && toolName(pipeline));
  return names.flatMap((name, index) =>
    name && names.indexOf(name) < index
      ? { field: `tools.${index}.pipeline`, message: `Two tools have the name "${name}". Remove one of them.` }
      : [],
  );
}

const secretsOutsideTheModel = (written: JsonObject): Mistake[] =>
  templatesIn(FIELDS, written)
    .filter(({ path }) => path[0] !== "llm" && !(path[0] === "tools" && String(path[2]) in SERVER_FIELDS))
    .filter(({ text }) => analyzeTemplate(text).references.some(({ path }) => path[0] === "secrets"))
    .map(({ path }) => ({
      field: path.join("."),
      message:
        "Only the Model and an MCP server can read secrets: whatever a model is told, it may repeat. Read the secret in a tool.",
    }));

export const agent = defineNode({
  type: "agent",
  title: "Agent",
  family: "action",
  icon: "bot",
  help: "Asks a language model, and runs the tools that it calls until it answers. A tool may wait for days.",
  initial: { id: "agent", config: { llm: { api: "openai" } } },
  schema: configSchema,
  fields: FIELDS,
  does: "converse",
  streamsToCaller: ({ streamToCaller }) => streamToCaller === true,
  readsSecrets: true,
  callsOutside: SAMPLES,
  hasEffects: true,
  onlyReads: ({ tools }) => rowsOf(tools).length === 0,
  cutOffError: (_, call) => cutOffError(call),
  takenOnMove: ["tools"],
  notSent: ["timeout", "retry", "maxTurns", "tokenBudget", "streamToCaller"],
  calledPipelines: (written) =>
    pipelinesIn(written).flatMap((pipeline) => (pipeline ? { pipeline, awaited: true, tool: toolName(pipeline) } : [])),
  brokenLinks: ({ tools }, pipelines) =>
    rowsOf(tools).flatMap((row, index) =>
      (brokenLinks?.(row, pipelines) ?? []).map((link) => ({ ...link, field: `tools.${index}.pipeline` })),
    ),
  mcp: { servers: mcpUses, mistakes: mistakesInListed },
  pins: undoablePins,
  inputs: () => [dataPin("prompt", ANY, "Prompt")],
  outputs({ returns }, declarations) {
    const params = paramsIn(returns);
    return [
      dataPin("text", TEXT),
      ...(params.length > 0 ? payloadPins(params, declarations, "output") : []),
      dataPin("usage", objectOf({ input: INTEGER, output: INTEGER })),
      ...UNDO_OUTPUTS,
      dataPin("toolCall", objectOf({ id: TEXT, name: TEXT, input: ANY, result: ANY })),
    ];
  },
  summary,
  mistakes: (written) => [...toolRowMistakes(written), ...toolsNamedTwice(written), ...secretsOutsideTheModel(written)],
  run: (config, context) => begin(situationOf(config, context)),
  resume: (config, resumption, context) => goOn(situationOf(config, context), resumption, context.isRetried),
  withCallUndone: (messages, call) => withCallUndone(messages as Message[], call) as Json[],
  callTool: (config, call, resumption, context) => callTool(situationOf(config, context), call, resumption),
});
