import { printParseErrorCode, visit } from "jsonc-parser";

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is no JSON value (names and text go in straight double quotes, "like this")',
  InvalidNumberFormat: "this number is malformed",
  UnexpectedEndOfNumber: "this number is cut short",
  PropertyNameExpected: "a name in double quotes is expected (is there a comma too many?)",
  ValueExpected: "a value is expected (is there a comma too many?)",
  ColonExpected: "a colon is expected",
  CommaExpected: "a comma is expected",
  CloseBraceExpected: "a closing } is expected",
  CloseBracketExpected: "a closing ] is expected",
  EndOfFileExpected: "more follows the end of the value",
  InvalidCommentToken: "JSON has no comments",
  UnexpectedEndOfString: "this text has no closing quote on its line",
  InvalidUnicode: "\\u needs four hexadecimal digits",
  InvalidEscapeCharacter: "a backslash in this text must be doubled",
  InvalidCharacter: "this text holds a tab or another control character, which must be escaped",
};

function placeOf(text: string, offset: number): string {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end >= 0 && end < offset; end = text.indexOf("\n", lineStart)) {
    line++;
    lineStart = end + 1;
  }
  return `line ${line}, column ${offset - lineStart + 1}`;
}

/**
 * Says where text that `JSON.parse` refused goes wrong. Its own message differs between JavaScript engines, often
 * has no position, and quotes the text, which may be a secret. If all before `from` is known to be right, `lead` stands
 * in for it.
 */
export function describeSyntaxError(text: string, from = 0, lead = ""): string {
  if (text.trim() === "") return "it is empty";
  let description = "it cannot be read";
  const stop = new Error();
  try {
    visit(
      lead + text.slice(from),
      {
        onError(code, offsetInRest) {
          const offset = from + offsetInRest - lead.length;
          const cause = offset >= text.length ? "it ends too early" : CAUSES[printParseErrorCode(code)];
          description = `at ${placeOf(text, offset)}, ${cause ?? "this is unexpected"}`;
          throw stop;
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error !== stop) throw error;
  }
  return description;
}
