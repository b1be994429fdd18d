import { z } from "zod";
import { LIMITS } from "../limits.ts";
import { problemSchema } from "../pipeline.ts";
import type { Scope } from "./scopes.ts";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** All there is to know about a route. The server's checks, the OpenAPI document and the client's types come from it. */
export interface Route {
  /** OpenAPI's `operationId`. */
  name: string;
  /** `any` admits whoever has a scope, `signed-in` an account that has none too, and `public` everybody. */
  scope: Scope | "any" | "signed-in" | "public";
  /** A further scope that will do if the run in the path is a test run. */
  testRunScope?: Scope;
  summary: string;
  description?: string;
  /** Rules for the path's parameters, where any text will not do. */
  params?: z.ZodObject;
  query?: z.ZodObject;
  /** The request headers that it reads, by lower-case name, each with its description. */
  headers?: Record<string, string>;
  /** A request with no body is read as `{}`. */
  body?: z.ZodType;
  /** Without it or `mediaType`, the reply is 204. */
  reply?: z.ZodType;
  status?: 201;
  /** For a reply that is not JSON. */
  mediaType?: string;
  /**
   * When a request that succeeds is added to the audit log, with its first path parameter as the target. Left out, it is
   * `never` for a GET and `always` for the rest. `by-hand` is only from a browser, and `own` leaves it to the handler.
   */
  audit?: "always" | "never" | "by-hand" | "own";
  /** The fields of its body or its reply that the entry keeps. Nothing erases them, so none may hold users' data. */
  auditFields?: readonly string[];
}

export const auditOf = (key: string, { audit }: Route) => audit ?? (key.startsWith("GET") ? "never" : "always");

/** What the audit log calls a route: `cancel-run` for `cancelRun`. */
export const actionOf = ({ name }: Route): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** Routes by method and path, such as `GET /api/runs/:id`. */
export type Routes = Record<`${Method} /${string}`, Route>;

export const paramNames = (path: string): string[] => path.match(/(?<=:)\w+/g) ?? [];

export const text = z.string().min(1).max(LIMITS.nameLength);
export const time = z.iso.datetime();

/** A whole number in a query or a path. */
export const count = (least: number, most: number) => z.coerce.number<number>().int().min(least).max(most);

/** `true` or `false` in a query. */
export const flag = z
  .union([z.boolean(), z.enum(["true", "false"]).transform((word) => word === "true")], "must be true or false")
  .meta({ type: "boolean" });

export const LONGEST_PAGE = 1000;

/** The query of a list. */
export const pageQuery = <Filters extends z.ZodRawShape>(filters: Filters, longest = LONGEST_PAGE) =>
  z.strictObject({
    ...filters,
    limit: count(1, longest).default(100),
    cursor: text.optional().describe("The `next` of the page before."),
  });

/** The reply of a list. */
export const page = <Items extends z.ZodRawShape>(items: Items) =>
  z.object({ ...items, next: z.string().nullable().describe("Null on the last page.") });

/** An RFC 9457 problem: the body of every reply with a status of 400 or more. */
export const errorReplySchema = z.looseObject({
  title: z.string(),
  status: z.int(),
  code: z.string(),
  detail: z.string(),
  problems: z.array(problemSchema).optional(),
});
export type ErrorReply = z.infer<typeof errorReplySchema>;
