/*
 * JSON.parse cannot pause, and takes a second over 16 MB of small fields. So a large text is cut at commas into runs of
 * members, each run is parsed by itself, and the lists and objects that span several runs are put together here. Every
 * character is either inside a run that JSON.parse has passed, or checked here, so the two take the same texts.
 */
import { type Json, type JsonExtent, type JsonObject, measureJson, rememberJson, setField } from "../json.ts";
import { LIMITS } from "../limits.ts";
import { closingQuote, quoteLongNumbers } from "./long-numbers.ts";
import { malformed, readJson, textWithinLimit, tooDeep } from "./read-json.ts";
import { describeSyntaxError } from "./syntax-error.ts";
import { nextTurn } from "./turns.ts";

/** About 10 ms of the slowest JSON. */
const SLICE = 2 ** 17;
/** A turn costs a millisecond of waiting, so one that has been quicker than this takes another slice. */
const SHORTEST_TURN_MS = 5;
const [QUOTE, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'",[]{}'].map((c) => c.charCodeAt(0));
const BLANK = /^[ \t\r\n]*$/;

/** Text with any of these is written out anew, so that what is stored is compact and has each character in one spelling. */
const UNUSUAL = /\\[u/]|[\n\ud800-\udfff]| {2}/;

function check(holds: boolean): void {
  if (!holds) throw new SyntaxError();
}

/** A list or an object that is too long for one slice, as far as it has been read. */
class Assembly {
  readonly value: Json[] | JsonObject;
  private readonly extent: JsonExtent = { size: 2, depth: 1 };
  private written = "";
  private readonly brackets: "[]" | "{}";
  /** The name of the member that is being assembled in its turn. */
  private name = "";
  /** What stands just before `from`. */
  private after: "bracket" | "comma" | "member" = "bracket";

  /** `from` is where its unread text begins. */
  constructor(
    private readonly text: string,
    public from: number,
    isList: boolean,
  ) {
    this.value = isList ? [] : {};
    this.brackets = isList ? "[]" : "{}";
  }

  get isAfterMember(): boolean {
    return this.after === "member";
  }

  /** JSON that leaves a parser in the state that it would have at `from`. */
  get lead(): string {
    const member = Array.isArray(this.value) ? "[[]" : '{"":[]';
    return { bracket: this.brackets.charAt(0), member, comma: `${member},` }[this.after];
  }

  private enclosed(members: string): string {
    return this.brackets.charAt(0) + members + this.brackets.charAt(1);
  }

  private add(members: Json[] | JsonObject, written: string): void {
    const { value, extent } = this;
    if (Array.isArray(value)) for (const item of members as Json[]) value.push(item);
    else for (const name in members) setField(value, name, (members as JsonObject)[name] as Json);
    const { size, depth } = measureJson(members);
    extent.size += size - 2;
    extent.depth = Math.max(extent.depth, depth);
    this.written += this.written ? `,${written}` : written;
  }

  /** Reads the members before `end`, where a comma or the closing bracket stands. */
  readTo(end: number, isLast = false): void {
    const run = this.text.slice(this.from, end);
    if (BLANK.test(run)) check(this.after === "member" || (isLast && this.after === "bracket"));
    else {
      check(this.after !== "member");
      const json = quoteLongNumbers(this.enclosed(run));
      const members: Json[] | JsonObject = JSON.parse(json);
      this.add(members, (UNUSUAL.test(json) ? JSON.stringify(members) : json).slice(1, -1));
    }
    if (isLast) return;
    this.from = end + 1;
    this.after = "comma";
  }

  /** Reads up to a member that is long itself, and whose bracket stands at `open`. */
  beginMember(lastComma: number, open: number): void {
    if (lastComma >= this.from) this.readTo(lastComma);
    check(this.after !== "member");
    [this.name = ""] = Object.keys(JSON.parse(this.enclosed(`${this.text.slice(this.from, open)}[]`)));
  }

  endMember({ value, written, brackets }: Assembly, close: number): void {
    const json = brackets.charAt(0) + written + brackets.charAt(1);
    if (Array.isArray(this.value)) this.add([value], json);
    else this.add({ [this.name]: value }, `${JSON.stringify(this.name)}:${json}`);
    this.from = close + 1;
    this.after = "member";
  }

  close(at: number): void {
    this.readTo(at, true);
    check(this.text[at] === this.brackets[1]);
    rememberJson(this.value, this.extent, this.enclosed(this.written));
  }
}

class SlicedReading {
  /** For each bracket that is open, outermost first: where it stands, and the last comma directly within it. */
  private readonly opens: number[] = [];
  private readonly commas: number[] = [];
  /** One for each of the outermost open brackets. */
  private readonly assemblies: Assembly[] = [];
  private at: number;
  value: Json | undefined;

  /** A list or an object opens at `start`. */
  constructor(
    private readonly text: string,
    start: number,
    private readonly slice: number,
    private readonly deepest: number,
  ) {
    this.at = start;
  }

  /** Begins to assemble every open bracket, so that all text before the innermost one has been read. */
  private innermost(): Assembly {
    const { text, opens, commas, assemblies } = this;
    for (let level = assemblies.length; level < opens.length; level++) {
      const open = opens[level] as number;
      assemblies.at(-1)?.beginMember(commas[level - 1] as number, open);
      assemblies.push(new Assembly(text, open + 1, text.charCodeAt(open) === OPEN_LIST));
    }
    return assemblies.at(-1) as Assembly;
  }

  private comma(at: number): void {
    const level = this.opens.length - 1;
    const assembly = level < this.assemblies.length ? this.assemblies[level] : undefined;
    const from = assembly?.from ?? (this.opens[level] as number);
    if (at - from > this.slice || assembly?.isAfterMember) this.innermost().readTo(at);
    this.commas[level] = at;
  }

  private close(at: number): void {
    const { opens, commas, assemblies } = this;
    if (
      opens.length === 1 ||
      assemblies.length === opens.length ||
      at - (opens[opens.length - 1] as number) > this.slice
    ) {
      const assembly = this.innermost();
      assembly.close(at);
      assemblies.pop();
      assemblies.at(-1)?.endMember(assembly, at);
      if (opens.length === 1) {
        this.at = at + 1;
        this.value = assembly.value;
        check(BLANK.test(this.text.slice(this.at)));
      }
    }
    opens.pop();
    commas.pop();
  }

  /** Reads one slice. Throws a SyntaxError, or a RangeError if the text is nested too deeply. */
  advance(): void {
    const { text, opens, commas } = this;
    if (this.at >= text.length) {
      this.innermost();
      throw new SyntaxError();
    }
    let at = this.at;
    for (const end = Math.min(at + this.slice, text.length); at < end && !this.value; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) at = closingQuote(text, at);
      else if (code === COMMA) this.comma(at);
      else if (code === CLOSE_LIST || code === CLOSE_OBJECT) this.close(at);
      else if (code === OPEN_LIST || code === OPEN_OBJECT) {
        if (opens.push(at) > this.deepest) throw new RangeError();
        commas.push(-1);
      }
    }
    this.at = at;
  }

  describeError(): string {
    const { from = this.at, lead = "[]" } = this.assemblies.at(-1) ?? {};
    return describeSyntaxError(this.text, from, lead);
  }
}

/** Gives what `readJson` gives, and lets other work run while it reads a large text. */
export async function readJsonInSlices(
  source: string | Uint8Array,
  what: string,
  envelope = 0,
  slice = SLICE,
): Promise<Json> {
  if (source.length <= slice) return readJson(source, what, envelope);
  await nextTurn();
  const text = textWithinLimit(source, what);
  const start = text.search(/[^ \t\r\n]/);
  if (text[start] !== "[" && text[start] !== "{") return readJson(text, what, envelope);
  const reading = new SlicedReading(text, start, slice, LIMITS.jsonDepth + envelope);
  while (reading.value === undefined) {
    await nextTurn();
    try {
      const until = performance.now() + SHORTEST_TURN_MS;
      do reading.advance();
      while (reading.value === undefined && performance.now() < until);
    } catch (error) {
      throw error instanceof RangeError ? tooDeep(what) : malformed(what, reading.describeError());
    }
  }
  return reading.value;
}
