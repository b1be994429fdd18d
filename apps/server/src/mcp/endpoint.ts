/* The protocol's side of `/mcp`. Each request gets a server object of its own, so any instance can answer any request. */
import {
  type CallToolResult,
  createMcpHandler,
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
} from "@modelcontextprotocol/server";
import { declaresTasksExtension } from "@modelcontextprotocol/server/ext/tasks";
import { isLive, type Json, type JsonObject, type Run } from "@signalbox/model";
import type { Context } from "hono";
import { Discretion } from "../access/discretion.ts";
import type { Caller, Env } from "../http/handler.ts";
import { toFault } from "../http/problem.ts";
import { SharedReads } from "../runs/shared-reads.ts";
import type { Services } from "../services.ts";
import { VERSION } from "../version.ts";
import { OwnCalls } from "./own-calls.ts";
import { failure, pendingResult } from "./results.ts";
import { earlierTask, serveEarlierTasks, tasksExtension } from "./tasks.ts";
import { isTool, listTools, resultToolName } from "./tools.ts";

export type Endpoint = (message: Json, caller: Caller, c: Context<Env>) => Promise<Response>;

const INFO = { name: "signalbox", title: "Signalbox", version: VERSION };

function serverFor(calls: OwnCalls, era: "modern" | "legacy", { engine, log }: Services): McpServer {
  const tasks = tasksExtension(calls);
  const whole = new McpServer(INFO, { extensions: era === "modern" ? [tasks] : [] });
  const { server } = whole;
  server.registerCapabilities({ tools: {} });
  if (era === "legacy") serveEarlierTasks(server, calls);

  server.setRequestHandler("tools/list", async () => ({ tools: listTools(await engine.catalog()) }));

  server.setRequestHandler("tools/call", async ({ params }, context): Promise<CallToolResult> => {
    const { name, arguments: given = {} } = params;
    const catalog = await engine.catalog();
    const resultTool = resultToolName(catalog);
    if (name !== resultTool && !isTool(catalog.pipelines.get(name)))
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool "${name}".`);

    // Under 2025-11-25 it is the client that asks for a task, and it takes nothing else for an answer.
    const wantsTask = era === "legacy" && params.task !== undefined;
    let run: Run;
    try {
      run = await (name === resultTool ? calls.find(given.runId) : calls.start(name, given as JsonObject));
    } catch (error) {
      const { message } = toFault(error, log);
      if (wantsTask) throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
      return failure(message);
    }
    if (wantsTask) return { content: [], task: earlierTask(run) };

    run = await calls.held(run);
    if (isLive(run.status) && name !== resultTool && declaresTasksExtension(context))
      return tasks.create(context, { context: { run } });
    const result = isLive(run.status) ? pendingResult(run, resultTool) : await calls.resultOf(run);
    return server.projectCallToolResult(result, undefined);
  });
  return whole;
}

export function createEndpoint(services: Services): Endpoint {
  const discretion = new Discretion(services);
  const shared = new SharedReads(services.engine);
  const callsOf = new WeakMap<object, OwnCalls>();
  const handler = createMcpHandler(
    ({ era, authInfo }) => serverFor(callsOf.get(authInfo as object) as OwnCalls, era, services),
    { onerror: (error) => services.log.debug(`A request to /mcp was refused: ${error.message}`) },
  );
  return (parsedBody, caller, c) => {
    const authInfo = { token: "", clientId: caller.actor.name, scopes: caller.scopes };
    callsOf.set(authInfo, new OwnCalls(services, discretion, shared, caller, c));
    return handler.fetch(c.req.raw, { parsedBody, authInfo });
  };
}
