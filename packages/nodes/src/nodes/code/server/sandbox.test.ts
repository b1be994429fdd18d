import { expect, test } from "vitest";
import { runCode } from "./sandbox.ts";

function run(code, input = null) {
  const logs = [];
  const outcome = runCode({ code, input: JSON.stringify(input) }, (line) => logs.push(line) > 0);
  return "fault" in outcome ? { fault: outcome.fault } : { result: JSON.parse(outcome.result), logs };
}

test.each([
  ["return input.rows.reduce((sum, n) => sum + n) // the sum", 7],
  ["const twice = async (n) => n * 2; return await Promise.all(input.rows.map(twice));", [6, 8]],
  ["input.rows.pop();", null],
  ["return { at: new Date(0), gone: undefined, n: NaN };", { at: "1970-01-01T00:00:00.000Z", n: null }],
  ["return input.text;", "Zoë 😀 \0 \ud800"],
  ["return [typeof process, typeof require, typeof fetch, typeof std, typeof write];", Array(5).fill("undefined")],
  ["return console.log.constructor('return typeof process')();", "undefined"],
])("%s gives %j", (code, result) => {
  expect(run(code, { rows: [3, 4], text: "Zoë 😀 \0 \ud800" }).result).toEqual(result);
});

test.each([
  ["const a = 1;\nthrow new Error('no stock');", /^Error: no stock \(line 2\)$/],
  ["await 1;\n\nnull.x;", /^TypeError: .* \(line 3\)$/],
  ["let a;\nlet = = 2;", /^SyntaxError: .* \(line 2\)$/],
  ["if (input) {", /^SyntaxError: .* \(line 1\)$/],
  ["throw { stock: 0 };", /^Error: {"stock":0}$/],
  ["throw null;", /threw null/],
  ["await new Promise(() => {});", /nothing will ever settle/],
  ["const a = {}; a.a = a; return a;", /circular/],
  ["return () => 1;", /is a function/],
  ["await import('fs');", /could not load module/],
])("%j fails with %s", (code, message) => expect(run(code).fault).toMatch(message));

test("console.log shows values of any kind", () => {
  const { logs } = run(
    "const a = []; a[0] = a; console.log('n', 1n, {b: new Set([2])}); console.error(new Error('x'), a);",
  );
  expect(logs).toEqual(['n 1 {"b":[2]}', "Error: x [object Array]"]);
});

test("nothing is left over from the code before", () => {
  run("globalThis.left = 1; Array.prototype.left = 2;");
  expect(run("return [typeof left, typeof [].left];").result).toEqual(["undefined", "undefined"]);
});

test("code that makes the memory grow after an await still gives its result", () => {
  const code = "await 0; const rows = new Uint8Array(6e7); await 0; return rows.length;";
  expect(run(code)).toEqual({ result: 6e7, logs: [] });
});
