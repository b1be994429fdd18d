import { type Json, type JsonObject, measureJson } from "@signalbox/model";
import { giveWay } from "@signalbox/nodes/server";

export const MASKED = "[secret]";

/** A pattern for anything longer, such as a certificate, would take seconds to compile. */
const LONGEST_PATTERN = 256;
/** Anything shorter would turn up in base64, or among numbers, by chance. */
const SHORTEST_BASE64 = 8;
const SHORTEST_NUMBER = 4;
const SLICE_BYTES = 2 ** 17;

/** The backslash of a JSON escape, in text that may itself have been escaped. */
const ESCAPE = "\\\\{1,7}";

const OTHER_SPELLINGS: Record<string, string[]> = {
  " ": ["\\+"],
  "\n": [`${ESCAPE}n`],
  "\r": [`${ESCAPE}r`],
  "\b": [`${ESCAPE}b`],
  "\f": [`${ESCAPE}f`],
  "\t": [`${ESCAPE}t`],
  "/": [`${ESCAPE}/`],
  '"': [`${ESCAPE}"`, "&quot;"],
  "'": ["&apos;"],
  "&": ["&amp;"],
  "<": ["&lt;"],
  ">": ["&gt;"],
};

const hex = (code: number, width: number) => code.toString(16).padStart(width, "0");

/** Encoders disagree on which characters they escape, so each character may have any spelling. */
function anySpelling(character: string): string {
  // A run of backslashes doubles each time that the text is escaped.
  if (character.startsWith("\\")) return `(?:\\\\|%(?:25)?5c){${character.length},${character.length * 8}}`;
  const point = character.codePointAt(0) as number;
  const units = character.split("").map((unit) => hex(unit.charCodeAt(0), 4));
  return `(?:${[
    [...Buffer.from(character)].map((byte) => `%(?:25)?${hex(byte, 2)}`).join(""),
    units.map((unit) => `${ESCAPE}u${unit}`).join(""),
    `&#0*${point};|&#x0*${hex(point, 1)};`,
    ...(OTHER_SPELLINGS[character] ?? []),
    units.map((unit) => `\\u${unit}`).join(""),
  ].join("|")})`;
}

/** Inside longer base64, a secret may begin at any of three offsets. These are the parts that depend on it alone. */
function base64Forms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const inner = [0, 1, 2].map((offset) =>
    Buffer.concat([Buffer.alloc(offset), bytes])
      .toString("base64")
      .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
  );
  return [bytes.toString("base64"), ...inner]
    .filter((form) => form.length >= SHORTEST_BASE64)
    .flatMap((form) => [form, form.replaceAll("+", "-").replaceAll("/", "_")]);
}

/** What stands in for a pattern where the text is too long for one. */
function usualSpellings(text: string): string[] {
  const escaped = JSON.stringify(text).slice(1, -1);
  const encoded = encodeURIComponent(Buffer.from(text).toString());
  const asForm = String(new URLSearchParams({ "": text })).slice(1);
  return [text, escaped, escaped.replaceAll("/", "\\/"), encoded, encoded.replaceAll("%2F", "/"), asForm];
}

/** An escape that the end of the text has cut short. */
const CUT_SHORT = "(?:[%&\\\\][\\w%#\\\\]{0,40})?$";
/** This much of a secret tells it from any other text. */
const TELLING_LENGTH = 24;

/** A pattern for the beginning of a text, or for as much of that as there is before the end. */
function beginningOf(text: string): string {
  const parts = text.match(/\\+|./gsu)?.slice(0, TELLING_LENGTH) ?? [];
  return parts
    .map((part) => (/[a-z\d]/i.test(part) ? `(?:${part}|$)` : `(?:${anySpelling(part)}|${CUT_SHORT})`))
    .join("");
}

const formsOf = (secrets: Iterable<string>): string[] =>
  [...new Set([...secrets].flatMap((secret) => [secret.trim(), ...base64Forms(secret)]))].filter(Boolean);

/** For text that is still growing. Its result says how much of a text is certainly no part of one of the secrets. */
export function clearUpTo(secrets: Iterable<string>): (text: string) => number {
  const pattern = new RegExp([...formsOf(secrets).map(beginningOf), "[\\ud800-\\udbff]?$"].join("|"), "i");
  return (text) => text.search(pattern);
}

/** Replaces secrets, as they are or URL-encoded, JSON-escaped, HTML-escaped or in base64. */
export class Mask {
  private readonly literals: string[];
  private readonly pattern: RegExp | undefined;

  /** `isWholeSecret` names further texts to replace, though only where they are a whole value. */
  constructor(
    secrets: Iterable<string>,
    private readonly isWholeSecret?: (text: string) => boolean,
  ) {
    // The longest first, so that a secret that begins with another is masked whole.
    const forms = formsOf(secrets).sort((a, b) => b.length - a.length);
    this.literals = [...new Set(forms.filter((form) => form.length > LONGEST_PATTERN).flatMap(usualSpellings))];
    const patterns = forms
      .filter((form) => form.length <= LONGEST_PATTERN)
      .map((form) => form.replace(/\\+|[^a-zA-Z\d]/gu, anySpelling));
    // Header names and host names come back in another case.
    this.pattern = patterns.length > 0 ? new RegExp(patterns.join("|"), "gi") : undefined;
  }

  text(text: string): string {
    const rest =
      text.length > LONGEST_PATTERN ? this.literals.reduce((left, form) => left.replaceAll(form, MASKED), text) : text;
    return this.pattern ? rest.replace(this.pattern, MASKED) : rest;
  }

  /** False only if `json` would leave alone the value that has this JSON text. */
  mayFindIn(jsonText: string): boolean {
    // Escaping a text once more can take it past the spellings that are known.
    return this.literals.length > 0 || jsonText.includes("\\\\") || this.text(jsonText) !== jsonText;
  }

  /** Masks the names of fields too. What has no secret stays the very same, so its size and text are still known. */
  json(value: Json): Json {
    if (value === null || typeof value === "boolean") return value;
    if (typeof value === "string") return this.isWholeSecret?.(value) ? MASKED : this.text(value);
    if (typeof value === "number") {
      const digits = String(value);
      return digits.length >= SHORTEST_NUMBER && this.text(digits) === MASKED ? MASKED : value;
    }
    if (Array.isArray(value))
      return withItems(
        value,
        value.map((item) => this.json(item)),
      );
    const names = Object.keys(value);
    return this.withFields(
      value,
      names,
      names.map((name) => this.json(value[name] as Json)),
    );
  }

  /** The same, with other work let in between the slices of a large value. */
  async jsonInSlices(value: Json): Promise<Json> {
    if (typeof value !== "object" || value === null || measureJson(value).size <= SLICE_BYTES) return this.json(value);
    const masked: Json[] = [];
    let left = 0;
    for (const member of Array.isArray(value) ? value : Object.values(value)) {
      const { size } = measureJson(member);
      left -= size + 1;
      if (left < 0) left = await giveWay().then(() => SLICE_BYTES);
      masked.push(size > SLICE_BYTES ? await this.jsonInSlices(member) : this.json(member));
    }
    return Array.isArray(value) ? withItems(value, masked) : this.withFields(value, Object.keys(value), masked);
  }

  private withFields(value: JsonObject, names: string[], fields: Json[]): JsonObject {
    if (names.every((name, place) => fields[place] === value[name] && this.text(name) === name)) return value;
    return Object.fromEntries(names.map((name, place) => [this.text(name), fields[place] as Json]));
  }
}

const withItems = (list: Json[], items: Json[]): Json[] =>
  items.every((item, place) => item === list[place]) ? list : items;
