import { transformed } from "../library/strings.ts";
import { fail, joinTexts, scan } from "../runtime/budget.ts";
import { type Embedded, parseTemplate, type Span } from "../syntax/template.ts";

const ORIGIN = /^\s*[a-z][a-z\d+.-]*:[/\\]*[^/\\?#]*/i;
const DOT_SEGMENT = /(?<=[/\\])(?:\.|%2e){1,2}(?=[/\\]|$)/gi;

/** Whether the expression is itself a call of encodeURI or encodeURIComponent. */
export const encodesItself = ({ tree }: Pick<Embedded, "tree">): boolean =>
  tree?.type === "CallExpression" && tree.callee.type === "Identifier" && tree.callee.name.startsWith("encodeURI");

export interface UrlPart {
  text(): string;
  encoded: boolean;
  /** The written text up to the next expression. */
  tail: string;
}

const isPastOrigin = (url: string) => (ORIGIN.exec(scan(url))?.[0].length ?? url.length) < url.length;

/** Puts values into a URL so that each one after the origin stays one value. One that begins the URL is left as it is. */
export function joinUrl(head: string, parts: UrlPart[]): string {
  const values: Span[] = [];
  let url = head;
  let pastOrigin = false;
  for (const { text, encoded, tail } of parts) {
    pastOrigin ||= isPastOrigin(url);
    const value = pastOrigin && !encoded ? transformed(text(), 45, encodeURIComponent) : text();
    if (url !== "") values.push({ from: url.length, to: url.length + value.length });
    url = joinTexts(joinTexts(url, value), tail);
  }
  // No encoding keeps such a segment from being read as a step up.
  for (const { 0: dots, index } of (scan(url).split(/[?#]/, 1)[0] as string).matchAll(DOT_SEGMENT)) {
    if (values.some(({ from, to }) => from <= index + dots.length && index <= to)) {
      fail(`A value in a URL's path cannot be "${dots}", which would lead to another path.`);
    }
  }
  return url;
}

/** The same text as one expression, which as a URL is left as it is. A text with nothing to encode is not changed. */
export function withoutUrlEncoding(text: string): string {
  const { embedded, errors } = parseTemplate(text);
  if (errors.length > 0 || embedded.every((expression) => expression.from === 0 || encodesItself(expression)))
    return text;
  const written = (from: number, to?: number) => (text.slice(from, to) ? [JSON.stringify(text.slice(from, to))] : []);
  const items = embedded.flatMap(({ from, to }, index) => [
    text.slice(from + 2, to - 2),
    ...written(to, embedded[index + 1]?.from),
  ]);
  const list = [...written(0, embedded[0]?.from), ...items].join(", ");
  return `{{ [${list}].map((part) => (part && typeof part === "object" ? JSON.stringify(part) : part)).join("") }}`;
}
