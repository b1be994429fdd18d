import { html, raw } from "hono/html";
import { asSchema, type Schema } from "./json-schema.ts";
import type { OpenApiDocument, Operation } from "./openapi.ts";
import { STYLE } from "./page-style.ts";

type Markup = ReturnType<typeof html>;
interface Row {
  name: string;
  schema: Schema;
  required: boolean;
  description?: string;
}

const prose = (text = "") => text.split("`").map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));

function typeOf(schema: Schema): Markup | string {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return html`<a href="#${name}">${name}</a>`;
  const options =
    schema.anyOf?.map(typeOf) ??
    (schema.enum ?? (schema.const ? [schema.const] : undefined))?.map((value) => JSON.stringify(value));
  if (options) return html`${options.flatMap((option, index) => (index ? [" | ", option] : [option]))}`;
  if (schema.type === "array") return html`list of ${typeOf(asSchema(schema.items) ?? {})}`;
  return schema.format === "date-time" ? "time" : [schema.type ?? "any"].flat().join(" | ");
}

/** The fields of an object, with those of the objects inside it under dotted names. */
function rowsOf(schema: Schema, prefix = ""): Row[] {
  const items = asSchema(schema.items);
  if (items) return rowsOf(items, prefix && `${prefix.slice(0, -1)}[].`);
  return Object.entries(schema.properties ?? {}).flatMap(([name, part]) => {
    const field = asSchema(part) ?? {};
    const row = {
      name: prefix + name,
      schema: field,
      required: schema.required?.includes(name) ?? false,
      description: field.description,
    };
    return [row, ...[field, ...(field.anyOf ?? [])].flatMap((option) => rowsOf(option, `${prefix}${name}.`))];
  });
}

const table = (rows: Row[]) =>
  html`<table>${rows.map(
    ({ name, schema, required, description }) =>
      html`<tr><th scope="row"><code>${name}${required ? "" : "?"}</code></th><td class="type">${typeOf(schema)}</td>
        <td>${prose(description)} ${schema.default === undefined ? "" : `Default: ${JSON.stringify(schema.default)}.`}</td></tr>`,
  )}</table>`;

const shape = (schema: Schema) =>
  schema.properties ? table(rowsOf(schema)) : html`<p class="type">${typeOf(schema)}</p>`;

function operationView({ method, path, operation }: { method: string; path: string; operation: Operation }) {
  const { operationId, summary, description, security, parameters, requestBody, responses } = operation;
  const needs = security[0] ? (security[0].token[0] ?? "any token") : "no token";
  const [status, { content = {} } = {}] = Object.entries(responses)[0] ?? [];
  const [mediaType, reply] = Object.entries(content)[0] ?? [];
  const part = (title: string, place: string) => {
    const rows = parameters.filter((parameter) => parameter.in === place);
    return rows.length > 0 && html`<h4>${title}</h4>${table(rows)}`;
  };
  return html`<section id="${operationId}">
    <h3><span class="method ${method}">${method.toUpperCase()}</span> <code>${path}</code> <span class="scope">${needs}</span></h3>
    <p>${prose(summary)}. ${prose(description)}</p>
    ${part("Query", "query")} ${part("Headers", "header")}
    ${Object.entries(requestBody?.content ?? {}).map(
      ([type, { schema }]) => html`<h4>Body${type === "application/json" ? "" : ` as ${type}`}</h4>${shape(schema)}`,
    )}
    <h4>Reply: ${status} ${mediaType === "application/json" ? "" : mediaType}</h4>
    ${reply && mediaType === "application/json" && shape(reply.schema)}
  </section>`;
}

/** The OpenAPI document as one page, with no script and nothing to fetch. */
export function referencePage({ info, tags, paths, components }: OpenApiDocument): Markup {
  const all = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ method, path, operation })),
  );
  const groups = tags.map(({ name }) => ({
    name,
    routes: all.filter(({ operation }) => operation.tags.includes(name)),
  }));
  const link = ({ method, path, operation }: (typeof all)[number]) =>
    html`<a href="#${operation.operationId}"><span class="method ${method}">${method.toUpperCase()}</span>${path.replace(/^\/api/, "")}</a>`;
  return html`<!doctype html>
<html lang="en">
<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${info.title}</title><style>${raw(STYLE)}</style></head>
<body>
  <nav aria-label="Routes">${groups.map(({ name, routes }) => html`<strong>${name}</strong>${routes.map(link)}`)}</nav>
  <main>
    <h1>${info.title} <small>${info.version}</small></h1>
    <p>${prose(info.description)} A failure is an <a href="#Error">Error</a>. Beside each route stands the scope that it
      needs, and <code>?</code> marks what may be left out. The same for programs: <a href="/api/openapi.json">openapi.json</a>.</p>
    ${groups.map(({ name, routes }) => html`<h2>${name}</h2>${routes.map(operationView)}`)}
    <h2>Types</h2>
    ${Object.entries(components.schemas).map(([name, schema]) => html`<section id="${name}"><h3>${name}</h3>${shape(schema)}</section>`)}
  </main>
</body>
</html>`;
}
