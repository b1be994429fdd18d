import { Validator } from "@seriousme/openapi-schema-validator";
import { modelFault } from "@signalbox/model";
import { ROUTES } from "@signalbox/model/api";
import { TEMPLATES } from "@signalbox/nodes/examples";
import { sequence } from "@signalbox/testing";
import { expect, test } from "vitest";
import { createApi } from "../api.ts";
import { createApp } from "../app.ts";
import { mountApi } from "../http/mount.ts";
import { openApiDocument } from "./openapi.ts";
import { referencePage } from "./page.ts";
import { PIPELINE_SCHEMA } from "./pipeline-schema.ts";

const asSent = (value) => JSON.parse(JSON.stringify(value));
const document = asSent(openApiDocument("http://127.0.0.1:4680"));
const fileSchema = { schema: asSent(PIPELINE_SCHEMA) };

test("a standard validator accepts the OpenAPI document, references included", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(validator.resolveRefs().components.schemas.Run.properties.waits.items.required).toContain("answerWith");
});

test("every route is in the document once, under a name of its own, and on the page", async () => {
  const page = `${await referencePage(document)}`;
  for (const [key, { name }] of Object.entries(ROUTES)) {
    const [method, path] = key.split(" ");
    expect(document.paths[path.replace(/:(\w+)/g, "{$1}")][method.toLowerCase()].operationId).toBe(name);
    expect(page.split(`<section id="${name}">`)).toHaveLength(2);
  }
});

test("the server answers no route that the document lacks, and the document has none that it does not answer", () => {
  // Mounting a route only stores what it is given.
  const anything = new Proxy(() => anything, { get: () => anything });
  const plain = { secretKey: "key", options: { data: "data", port: 1 } };
  const services = new Proxy(plain, { get: (given, name) => given[name] ?? anything });
  const apiRoutes = [];
  mountApi({ add: (method, path) => apiRoutes.push({ method, path }) }, services, createApi(services, anything));
  const mounted = [...apiRoutes, ...createApp(services, anything).routes]
    .filter(({ path }) => !path.endsWith("*"))
    .map(({ method, path }) => `${method.replace("ALL", "POST")} ${path.replace(/:(\w+)(\{.*\})?/g, "{$1}")}`);
  const described = Object.entries(document.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(mounted.sort()).toEqual(described.sort());
});

test("the reference page fetches nothing", async () => {
  expect(`${await referencePage(document)}`).not.toMatch(/<script|<link|src=|url\(|href="http/);
});

test.each(TEMPLATES)("the pipeline file's schema accepts the example $id", ({ file }) => {
  expect(modelFault(fileSchema, file, "file")).toBeUndefined();
});

test("the pipeline file's schema knows each node's config, in which a value may be an expression", () => {
  const accepts = (node) => modelFault(fileSchema, sequence({ node }), "file") === undefined;
  expect(accepts({ type: "delay", duration: { value: "{{ vars.n }}", unit: "days" } })).toBe(true);
  expect(accepts({ type: "delay", duration: { value: "two", unit: "days" } })).toBe(false);
  expect(accepts({ type: "delay", durations: { value: 2, unit: "days" } })).toBe(false);
  expect(accepts({ type: "long-wait", signal: "Paid" })).toBe(false);
  expect(accepts({ type: "snooze" })).toBe(false);
});
