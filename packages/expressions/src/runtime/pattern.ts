import { RE2JS } from "re2js";
import { fail, makeList, remember, spend, touch } from "./budget.ts";

const LONGEST_PATTERN = 1000;
const MOST_INSTRUCTIONS = 5000;
/** For each character of a pattern. */
const WORK_TO_COMPILE = 20_000;
/** To ignore case in a range such as `[b-\uffff]`, the compiler visits each of its characters. */
const WIDE_RANGE = /-(\\x\{(?!0[0-4]..\}|200a\})|[\u0500-\uffff])/gi;
/** What can tell a carriage return from a line feed: an escape for either, or for what lies between them. */
const NAMES_A_LINE_END = /\\[nvfrc]|\\(x0|u000|u\{0*)[a-dA-D]/;
const [RETURN, LINE_FEED] = [13, 10];

export interface Match {
  from: number;
  to: number;
  /** The whole match, then each group. */
  texts: (string | undefined)[];
  named?: Record<string, string | undefined>;
}

/**
 * One search is linear, but a global one may read the same characters again for each match. So the matcher reads
 * through this String object, which charges for every character as it is read.
 */
class MeteredText extends String {
  constructor(
    private readonly text: string,
    private readonly workPerCharacter: number,
    /** RE2 ends a line only at a line feed, and JavaScript at a carriage return too. */
    private readonly returnEndsLine: boolean,
  ) {
    super(text);
  }

  override charCodeAt(index: number): number {
    spend(this.workPerCharacter);
    const code = this.text.charCodeAt(index);
    return code === RETURN && this.returnEndsLine ? LINE_FEED : code;
  }

  override indexOf(part: string, from = 0): number {
    const found = this.text.indexOf(part, from);
    spend(5 + ((found < 0 ? this.length : found) - from) * (1 + (part.length >> 6)));
    return found;
  }
}

function compile(written: RegExp, rewrite = (source: string) => source): RE2JS {
  try {
    const flags = /\(\?<[=!]/.test(written.source) ? RE2JS.LOOKBEHINDS : 0;
    return RE2JS.compile(rewrite(RE2JS.translateRegExp(written)), flags);
  } catch (error) {
    const cause = (error as Error).message;
    return fail(`This regular expression is not supported (${cause}). A Code node takes any.`);
  }
}

/** A regular expression that runs in linear time. Its fields are private, so expressions cannot read them. */
export class Pattern {
  readonly #written: RegExp;
  #program: RE2JS | undefined;

  /** Throws an error that says what is wrong with the pattern. */
  constructor(source: string, flags: string) {
    if (source.length > LONGEST_PATTERN) fail(`A regular expression may have at most ${LONGEST_PATTERN} characters.`);
    if (/[^gimsu]/.test(flags)) fail("A regular expression may have the flags g, i, m, s and u.");
    // The host checks the syntax, and never runs it.
    this.#written = new RegExp(source, flags);
    // Counts, as in `a{1000}`, and ignoring case can be slow to compile, so they wait for a budget to pay from.
    compile(new RegExp(source, flags.replace("i", "")), (translated) =>
      translated.replace(/(?<!\\x)\{\d+(,\d*)?\}/g, "{1}"),
    );
  }

  /** A pattern that is known only at run time. */
  static from(source: string, flags: string): Pattern {
    return remember(`new /${source}/${flags}`, source.length * WORK_TO_COMPILE, () => new Pattern(source, flags));
  }

  /** Compiled once, but paid for in each evaluation, so that a retry ends as the first try did. */
  #paidProgram(): RE2JS {
    return remember(this.toString(), this.#written.source.length * WORK_TO_COMPILE, () => {
      if (this.#written.ignoreCase)
        spend((RE2JS.translateRegExp(this.#written).match(WIDE_RANGE)?.length ?? 0) * 8_000_000);
      const program = this.#program ?? compile(this.#written);
      if (program.programSize() > MOST_INSTRUCTIONS) fail("The regular expression is too large.");
      spend(program.programSize() * 2000);
      this.#program = program;
      return program;
    });
  }

  get global(): boolean {
    return this.#written.global;
  }

  toString(): string {
    spend(50 + this.#written.source.length);
    return String(this.#written);
  }

  *matches(text: string): Generator<Match, void> {
    const program = this.#paidProgram();
    const size = program.programSize();
    const groups = program.groupCount();
    const names = Object.entries(program.namedGroups());
    const returnEndsLine = this.#written.multiline && !NAMES_A_LINE_END.test(this.#written.source);
    const metered = new MeteredText(touch(text), 10 + size * (4 + (groups >> 2)), returnEndsLine);
    const matcher = program.matcher(metered as unknown as string);
    const group = (index: number) =>
      matcher.start(index) < 0 ? undefined : text.slice(matcher.start(index), matcher.end(index));
    for (;;) {
      spend(750 + size * 20 + names.length * 150);
      if (!matcher.find()) return;
      makeList(3 * (groups + 1));
      const texts = [group(0)];
      for (let index = 1; index <= groups; index++) texts.push(group(index));
      const named = names.length ? Object.fromEntries(names.map(([name, index]) => [name, texts[index]])) : undefined;
      yield { from: matcher.start(), to: matcher.end(), texts, named };
    }
  }

  first(text: string): Match | undefined {
    return this.matches(text).next().value ?? undefined;
  }
}
