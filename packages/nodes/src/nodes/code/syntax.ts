import { parse } from "acorn";
import type { NodeDefinition } from "../../definition.ts";

/** The code as it is run. Its lines keep their numbers. */
export const asFunction = (code: string): string => `(async function (input) {${code}\n})`;

export const syntaxMistakes: NodeDefinition["mistakes"] = ({ code }) => {
  if (typeof code !== "string") return [];
  try {
    parse(asFunction(code), { ecmaVersion: "latest" });
    return [];
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    const isAtEnd = !loc || loc.line > code.split("\n").length;
    const cause = isAtEnd
      ? "at its end: something is left open"
      : `on line ${loc.line}: ${message.replace(/ \(\d+:\d+\)$/, "")}`;
    return [{ field: "code", message: `Code has a syntax error ${cause}.` }];
  }
};
