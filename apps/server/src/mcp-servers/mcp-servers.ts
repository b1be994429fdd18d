/* The MCP servers that Agents use. Their tools are listed at each publish and test run, and kept in the version's file. */
import {
  Fault,
  type JsonObject,
  type McpListing,
  type McpServer,
  type McpTool,
  mcpServerKey,
  type PipelineFile,
  type Problem,
} from "@signalbox/model";
import { NODE_DEFINITIONS, refuseProblems } from "@signalbox/nodes";
import { AddressGuard, loadMcpListing } from "@signalbox/nodes/server";
import type { Handlers } from "../http/handler.ts";
import { Vault } from "../secrets/vault.ts";
import type { Services } from "../services.ts";

const usersIn = ({ nodes }: PipelineFile) =>
  nodes.flatMap(({ id, type, config = {} }) => {
    const { mcp } = NODE_DEFINITIONS.get(type) ?? {};
    return mcp ? { node: id, config, mcp, uses: mcp.servers(config) } : [];
  });

export class McpServers {
  private readonly vault: Vault;

  constructor(private readonly services: Services) {
    this.vault = new Vault(services);
  }

  async toolsOf(server: McpServer): Promise<McpTool[]> {
    const [secrets, { listMcpTools }] = await Promise.all([this.vault.open(), loadMcpListing()]);
    const env = async () => (await this.services.engine.catalog()).envValues;
    try {
      const tools = await listMcpTools(server, {
        guard: new AddressGuard(this.services.options.allowHosts),
        secrets,
        env,
      });
      return (await secrets.maskReply({ tools } as JsonObject)).tools as McpTool[];
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      throw new Fault(error.code === "http-failed" ? "mcp-failed" : error.code, secrets.maskText(error.message), 422);
    }
  }

  /** The files, each with the tools that it uses as they are now. A server is asked once for them all. */
  async fixAll(files: ReadonlyMap<string, PipelineFile>): Promise<Map<string, PipelineFile>> {
    const asked = new Map<string, Promise<McpTool[] | Fault>>();
    const ask = (server: McpServer) => {
      const key = mcpServerKey(server);
      const answer =
        asked.get(key) ??
        this.toolsOf(server).catch((error) => (error instanceof Fault ? error : Promise.reject(error)));
      asked.set(key, answer);
      return answer;
    };
    const fixed = await Promise.all([...files].map(([id, file]) => withTools(id, file, ask)));
    refuseProblems(
      fixed.flatMap(({ problems }) => problems),
      files.size > 1,
    );
    return new Map(fixed.map(({ pipeline, file }) => [pipeline, file]));
  }

  async fix(id: string, file: PipelineFile): Promise<PipelineFile> {
    return (await this.fixAll(new Map([[id, file]]))).get(id) as PipelineFile;
  }
}

async function withTools(
  pipeline: string,
  draft: PipelineFile,
  ask: (server: McpServer) => Promise<McpTool[] | Fault>,
) {
  const { mcpTools: _, ...file } = draft;
  const users = usersIn(draft);
  const uses = users.flatMap(({ node, uses: own }) => own.map((use) => ({ ...use, node })));
  const answers = await Promise.all(uses.map(({ server }) => ask(server)));
  const problems: Problem[] = [];
  const listings = new Map<string, McpListing>();
  for (const [index, { server, node, field }] of uses.entries()) {
    const answer = answers[index] as McpTool[] | Fault;
    if (answer instanceof Fault) problems.push({ code: answer.code, node, field, message: answer.message, pipeline });
    else listings.set(mcpServerKey(server), { ...server, tools: answer });
  }
  for (const { node, config, mcp } of users)
    for (const mistake of mcp.mistakes(config, [...listings.values()]))
      problems.push({ code: "invalid-config", node, ...mistake, pipeline });

  // A change to a tool that no Agent is given makes no new version.
  const isUsed = (key: string, name: string) =>
    uses.some(({ server, only }) => (only?.includes(name) ?? true) && mcpServerKey(server) === key);
  const mcpTools = [...listings].map(([key, all]) => ({
    ...all,
    tools: all.tools.filter(({ name }) => isUsed(key, name)),
  }));
  return { pipeline, problems, file: mcpTools.length > 0 ? { ...file, mcpTools } : file };
}

export function mcpServerHandlers(services: Services) {
  const servers = new McpServers(services);
  return { "POST /api/mcp-tools": async ({ body }) => ({ tools: await servers.toolsOf(body) }) } satisfies Handlers;
}
