/* How an Agent's config names an MCP server. Its URL and headers are filled in only as a request is made. */
import { analyzeTemplate, hasExpression } from "@signalbox/expressions";
import { ENV, isJsonObject, type JsonObject, type McpListing, mcpServerSchema, toolsListedFor } from "@signalbox/model";
import { z } from "zod";
import { toMistakes, wordIssue } from "../../config/mistakes.ts";
import { templatesIn } from "../../config/shape.ts";
import type { Fields, McpUse, Mistake, NodeDefinition } from "../../definition.ts";
import { headersSchema, urlSchema } from "../../parts/schemas.ts";
import { closestName } from "../../parts/spelling.ts";
import { rowsOf, textOf } from "../../parts/written.ts";
import { toolName } from "./tool.ts";

const FIELDS: Fields = {
  mcp: { label: "MCP server", control: { kind: "text" }, placeholder: "https://example.com/mcp", escape: "url" },
  headers: {
    label: "Headers",
    control: { kind: "map", addLabel: "Add a header", ignoresCase: true },
    help: "Such as Authorization: Bearer {{ secrets.TOKEN }}",
  },
};

const filledSchema = z.object({
  mcp: urlSchema(/^https?:\/\//i, "https://example.com/mcp"),
  headers: headersSchema.optional(),
});
export type FilledServer = z.infer<typeof filledSchema>;

/** Enough of a definition to evaluate and check a server's fields on their own. */
export const SERVER_CONFIG = {
  title: "An MCP server",
  fields: FIELDS,
  schema: filledSchema,
} as unknown as NodeDefinition;

export const SERVER_FIELDS: Fields = Object.fromEntries(
  Object.entries(FIELDS).map(([name, field]) => [name, { ...field, deferred: true }]),
);

/** Its tools are listed at publish, when there is no run. */
function mistakesIn(row: JsonObject): Mistake[] {
  const server = { mcp: row.mcp ?? null, ...(row.headers !== undefined && { headers: row.headers }) };
  const templates = templatesIn(FIELDS, server);
  const ofRun = templates.filter(({ text }) =>
    analyzeTemplate(text).references.some(({ path: [root] }) => root !== "secrets" && root !== ENV),
  );
  const message =
    "An MCP server's URL and headers can read only secrets and env, since its tools are listed at publish.";
  const issues = filledSchema.safeParse(server, { error: wordIssue }).error?.issues ?? [];
  return [
    ...ofRun.map(({ path }) => ({ field: path.join("."), message })),
    ...issues
      .filter(({ path }) => !(path[0] === "mcp" && hasExpression(String(row.mcp))))
      .flatMap((issue) => toMistakes(SERVER_CONFIG, server, issue)),
  ];
}

function mistakesInRow(row: JsonObject): Mistake[] {
  if (row.mcp !== undefined && row.pipeline !== undefined)
    return [{ field: "mcp", message: "A tool is a pipeline or an MCP server, not both. Add a row for each." }];
  if (row.mcp !== undefined) return mistakesIn(row);
  if (row.pipeline === undefined) return [{ field: "pipeline", message: "Choose a pipeline or an MCP server." }];
  const { headers, only, askFirst } = row;
  const strays = { headers, only, "askFirst.only": isJsonObject(askFirst) ? askFirst.only : undefined };
  return Object.entries(strays).flatMap(([field, value]) =>
    value === undefined
      ? []
      : { field, message: `Only an MCP server has "${field}". Remove it from this pipeline's row.` },
  );
}

const inRow = (index: number) => (mistake: Mistake) => ({ ...mistake, field: `tools.${index}.${mistake.field}` });

export const toolRowMistakes = ({ tools }: JsonObject): Mistake[] =>
  rowsOf(tools).flatMap((row, index) => mistakesInRow(row).map(inRow(index)));

const namesIn = (list: unknown) => (Array.isArray(list) ? list.map(String) : undefined);

/** The servers of a config, but for those that are written wrongly. */
export const mcpUses = ({ tools }: JsonObject): (McpUse & { row: JsonObject; index: number })[] =>
  rowsOf(tools).flatMap((row, index) => {
    const { data: server } = mcpServerSchema.safeParse({ mcp: row.mcp, headers: row.headers });
    if (!server || mistakesInRow(row).length > 0) return [];
    return { server, only: namesIn(row.only), field: `tools.${index}.mcp`, row, index };
  });

/** What shows only once the servers have said which tools they have. */
export function mistakesInListed(written: JsonObject, listings: readonly McpListing[]): Mistake[] {
  const taken = new Set(
    rowsOf(written.tools).flatMap(({ pipeline }) => (textOf(pipeline) ? toolName(`${pipeline}`) : [])),
  );
  return mcpUses(written).flatMap(({ server, only, row, index }) => {
    const listed = toolsListedFor(server, listings)?.map(({ name }) => name);
    if (!listed) return [];
    const chosen = listed.filter((name) => only?.includes(name) ?? true);
    const unknown = (field: string, names: string[] | undefined, known: string[], words: string) =>
      (names ?? [])
        .filter((name) => !known.includes(name))
        .map((name) => {
          const meant = closestName(name, known);
          return { field, message: `${words} no tool "${name}". ${meant ? `Did you mean "${meant}"?` : "Remove it."}` };
        });
    const repeated = chosen.filter((name) => taken.has(toolName(name)) || !taken.add(toolName(name)));
    return [
      ...(listed.length === 0 ? [{ field: "mcp", message: "This MCP server has no tools." }] : []),
      ...unknown("only", only, listed, "This MCP server has"),
      // A slip here would let the tool that was meant run with nobody's approval.
      ...unknown(
        "askFirst.only",
        namesIn(isJsonObject(row.askFirst) && row.askFirst.only),
        chosen,
        "This row gives the model",
      ),
      ...repeated.map((name) => ({
        field: "only",
        message: `Two tools have the name "${toolName(name)}". Leave one of them out.`,
      })),
    ].map(inRow(index));
  });
}
