import { expect, onTestFinished, test, vi } from "vitest";
import { runCode } from "../sandbox.ts";

const outcomeOf = (code) => runCode({ code, input: "null" }, () => true);
function run(code) {
  const outcome = outcomeOf(code);
  return "fault" in outcome ? outcome : JSON.parse(outcome.result);
}

const AsyncFunction = (async () => {}).constructor;
const AT = "new Date('2030-01-15T23:30:00Z')";
const HEX = "const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16)).join();";
const attempts = (...calls) =>
  `return [${calls.map((call) => `() => ${call}`)}].map((call) => { try { call(); } catch ({ name }) { return name; } });`;

test.each([
  `return ${AT}.toLocaleDateString("de-DE", { timeZone: "Asia/Tokyo" })`,
  `return [${AT}.toLocaleTimeString(["en-GB"], { timeZone: "Asia/Kolkata" }), new Date(NaN).toLocaleString()]`,
  `return [${AT}, 0].map(Intl.DateTimeFormat("fr", { dateStyle: "full", timeZone: "Europe/Paris" }).format)`,
  `return new Intl.DateTimeFormat("en", { timeZone: "Asia/Tokyo" }).formatToParts(${AT})`,
  "return [1234.5, NaN, -0, 12345678901234567890n, [1e4, null]].map((n) => n.toLocaleString('de'))",
  "return new Intl.NumberFormat('en-IN', { style: 'currency', currency: 'INR' }).format(1234567.891)",
  "return ['z', 'ä', 'B', 'a'].sort((a, b) => a.localeCompare(b)).concat(['z', 'ä'].sort(new Intl.Collator('sv').compare))",
  "return ['a10'.localeCompare('a9', 'en', { numeric: true }), 'i'.toLocaleUpperCase('tr'), 'a\\0b'.localeCompare('a\\0c')]",
  "return [new Intl.ListFormat('en').format(new Set('abc')), new Intl.RelativeTimeFormat('es').format(-1, 'day')]",
  "return [new Intl.PluralRules('pl').select(5), new Intl.DisplayNames('en', { type: 'region' }).of('DE')]",
  "return [...new Intl.Segmenter().segment('a👨‍👩‍👧')].map(({ segment }) => segment)",
  "const u = new URL('../b c?x=1&x=2#h', 'https://me@bücher.example:443/a/b'); return [u, u.origin, u.searchParams.getAll('x')]",
  `const u = new URL('https://a.example/?z=1&z=2'), q = u.searchParams; q.set('z', 'A&B #7'); q.append('a', 'é'); q.sort();
   u.port = 81; const before = u.href; u.search = 'n=1'; return [before, [...q], q.size, q.has('n', 2), URL.canParse('x')]`,
  "const q = new URLSearchParams({ a: 1, b: 'x y' }); q.delete('a'); return [String(q), Object.fromEntries(new URLSearchParams('?a=%C3%A9+1'))]",
  "return [btoa('\\0\\xff'), atob('AP8='), [...new TextEncoder().encode('é🚦\\0')]]",
  `const d = new TextDecoder(), bytes = new TextEncoder().encode('é🚦');
   return [d.decode(bytes.subarray(0, 3), { stream: true }), d.decode(bytes.subarray(3)), new TextDecoder('utf-16le').decode(Uint16Array.of(233))]`,
  `${HEX} return hex(await crypto.subtle.digest('SHA-256', new TextEncoder().encode('Zoë')))`,
  `${HEX} const data = Uint8Array.of(0, 255);
   const key = await crypto.subtle.importKey('raw', data, { name: 'HMAC', hash: 'SHA-512' }, false, ['sign', 'verify']);
   const signed = await crypto.subtle.sign('HMAC', key, data);
   return [hex(signed), await crypto.subtle.verify('HMAC', key, signed, data), await crypto.subtle.verify('HMAC', key, data, data)]`,
  `const a = { at: new Date(0), map: new Map([[1, new Set([2])]]), bytes: Uint8Array.of(1) }; a.self = a;
   const b = structuredClone(a); a.bytes[0] = 9; return [b.self === b, b.at !== a.at, b.at, [...b.map.get(1)], b.bytes[0]]`,
  attempts(
    "new URL('x')",
    "atob('*')",
    "btoa('東')",
    "structuredClone(() => 1)",
    "new Intl.DateTimeFormat('en', { timeZone: 'Mars' })",
  ),
  "const all = [...' -./09aAzZ_@é'].flatMap((a, _, cs) => cs.map((b) => a + b)); return all.sort((a, b) => a.localeCompare(b))",
  "return [typeof globalThis['U' + 'RL'], (1e4)['toLoc' + 'aleString']('de')]",
  "const URL = 1; var crypto = 2; return [URL, crypto]",
])("as in Node: %s", async (code) => {
  expect(run(code)).toEqual(JSON.parse(JSON.stringify(await AsyncFunction(code)())));
});

test("dates are in UTC and words in English, wherever the server stands", () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => vi.unstubAllEnvs());
  const code = `return [${AT}.getDate(), ${AT}.getTimezoneOffset(), new Date(2030, 0, 1), new Date("2030-01-01T00:00"),
    ${AT}.toLocaleDateString(), ${AT}.toLocaleDateString("tlh"), Intl.DateTimeFormat().resolvedOptions().timeZone]`;
  const newYear = "2030-01-01T00:00:00.000Z";
  expect(run(code)).toEqual([15, 0, newYear, newYear, "1/15/2030", "1/15/2030", "UTC"]);
  expect(new Date(0).getTimezoneOffset()).toBe(-540);
});

test("no random value repeats, even when the clock stands still", () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const code = `return [crypto.randomUUID(), String(crypto.getRandomValues(new Uint32Array(4))),
    ...Array.from({ length: 100 }, Math.random).filter((n) => n >= 0 && n < 1)]`;
  expect(new Set(Array.from({ length: 20 }, () => run(code)).flat()).size).toBe(20 * 102);
});

test("long numbers keep their digits through JSON.parse and BigInt", () => {
  const code = `const { id, n } = JSON.parse('{"id": 7300000000000001000, "n": 2}'); return [id, BigInt(id) + 1n, BigInt(n)]`;
  expect(run(code)).toEqual(["7300000000000001000", "7300000000000001001", 2]);
});

test("an error of the platform names the line of the code", () => {
  expect(run("1;\nnew URL('x');").fault).toBe("TypeError: Invalid URL (line 2)");
});
