import { type Expression, parseExpressionAt } from "acorn";

export interface Span {
  from: number;
  to: number;
}
export interface TemplateError extends Span {
  message: string;
}
/** One `{{ … }}`, with its braces. Positions in its tree count from `offset`. */
export interface Embedded extends Span {
  offset: number;
  /** Absent if it could not be parsed. */
  tree?: Expression;
}

const LONGEST_EXPRESSION = 100_000;
/** Each error may cost a scan of the longest expression. */
export const MOST_ERRORS = 20;
export const USE_CODE = "Use a Code node for that.";
const STATEMENT = /^\s*(const|let|var|if|for|while|do|return|switch|try|throw)\b/;

export const hasExpression = (text: string): boolean => text.includes("{{");

/** Parses the expression that `source` starts with. `end` is past its closing brackets and any comment. */
export function parseLeading(source: string): { tree: Expression; end: number } {
  let end = 0;
  const tree = parseExpressionAt(source, 0, {
    ecmaVersion: 2023,
    onToken: (token) => {
      end = Math.max(end, token.end);
    },
    onComment: (_block, _text, _start, commentEnd) => {
      end = Math.max(end, commentEnd);
    },
  });
  return { tree, end };
}

/** JavaScript's own grammar finds the end, so `}}` may stand in a string or close two objects. */
function parseBraced(source: string): { tree: Expression; length: number } | { at: number; problem?: string } {
  try {
    const { tree, end } = parseLeading(source);
    const at = source.length - source.slice(end).trimStart().length;
    return source.startsWith("}}", at) ? { tree, length: at + 2 } : { at };
  } catch (error) {
    const { message, pos = 0 } = error as Error & { pos?: number };
    const problem = message.replace(/ \(\d+:\d+\)$/, "");
    return { at: pos, problem: problem === "Unexpected token" ? undefined : `${problem}.` };
  }
}

function explain(source: string, at: number, problem: string | undefined): string {
  if (source.trimStart().startsWith("}}")) return "The expression is empty.";
  if (STATEMENT.test(source) || source[at] === ";") return `An expression cannot hold statements. ${USE_CODE}`;
  if (problem) return problem;
  if (source.startsWith("}}", at)) return "The expression is not complete.";
  return `Unexpected "${/^(\w{1,30}|.)/su.exec(source.slice(at))?.[0] ?? "}}"}" in the expression.`;
}

export function parseTemplate(text: string): { embedded: Embedded[]; errors: TemplateError[] } {
  const embedded: Embedded[] = [];
  const errors: TemplateError[] = [];
  for (let from = text.indexOf("{{"), to = 0; from >= 0 && errors.length < MOST_ERRORS; from = text.indexOf("{{", to)) {
    const offset = from + 2;
    const source = text.slice(offset, offset + LONGEST_EXPRESSION);
    const parsed = parseBraced(source);
    if ("tree" in parsed) {
      to = offset + parsed.length;
      embedded.push({ from, to, offset, tree: parsed.tree });
      continue;
    }
    const closeAfterError = source.indexOf("}}", parsed.at);
    const close = closeAfterError >= 0 ? closeAfterError : source.lastIndexOf("}}");
    if (close < 0) {
      const message =
        source.length === LONGEST_EXPRESSION
          ? "An expression must end with }} within 100,000 characters."
          : 'This {{ is not closed with }}. For the braces themselves, write {{ "{{" }}.';
      errors.push({ message, from, to: text.length });
      break;
    }
    to = offset + close + 2;
    embedded.push({ from, to, offset });
    // An error at the closing braces marks the whole expression.
    errors.push({
      message: explain(source, parsed.at, parsed.problem),
      from: parsed.at < close ? offset + parsed.at : from,
      to,
    });
  }
  return { embedded, errors };
}

/** The expression, if the text is that and nothing else. */
export function soleExpression<Found extends Span>(text: string, [first]: Found[]): Found | undefined {
  return first?.from === 0 && first.to === text.length ? first : undefined;
}

/** The text with each span replaced. The spans must not overlap. */
export const withEdits = (text: string, edits: (Span & { text: string })[]): string =>
  edits
    .toSorted((a, b) => b.from - a.from)
    .reduce((result, edit) => result.slice(0, edit.from) + edit.text + result.slice(edit.to), text);
