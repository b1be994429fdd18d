import { RE2JS } from "re2js";

/** Matching may visit each instruction for each character of the text. */
const MOST_INSTRUCTIONS = 5000;
/** An escape, a class, or the start of a look-around. Taking the first two whole keeps what is in them literal. */
const TOKEN = /\\.|\[(?:\\.|[^\\\]])*\]|\(\?<?[=!]/gs;
/** RE2 writes `\p{Script=Greek}` as `\p{Greek}`. */
const PROPERTY_KIND = /(\\[pP]\{)(?:Script|sc|General_Category|gc)=/g;

/** Compiles a pattern of JSON Schema to match in linear time, or throws an error that says why it cannot. */
export function linearPattern(source: string): RE2JS {
  // The host checks the syntax, and never runs it.
  const written = new RegExp(source, "u");
  for (const [token] of written.source.matchAll(TOKEN)) {
    if (token[0] === "(") throw new Error("a look-around cannot be matched in linear time");
    if (/^\\[1-9k]/.test(token)) throw new Error("a back-reference cannot be matched in linear time");
  }
  const program = RE2JS.compile(RE2JS.translateRegExp(written).replace(PROPERTY_KIND, "$1"));
  if (program.programSize() > MOST_INSTRUCTIONS) throw new Error("it is too large; bound lengths with maxLength");
  return program;
}
