import { Fault } from "@signalbox/model";
import { describe, expect, test } from "vitest";
import { deepFreeze, evaluate, scopeOf } from "../evaluate.fixture.ts";
import { compileValue } from "../index.ts";

const data = deepFreeze({
  a: { n: 2, nil: null, list: [3, 1, 2], rows: [{ x: 1 }, {}], html: `<b>"&'`, text: "{{ a.n }}" },
});
const fill = (value, options?) => compileValue(value, options).evaluate(scopeOf(data));
const faultOf = (act) => {
  try {
    act();
  } catch (error) {
    if (error instanceof Fault) return `${error.code}: ${error.message}`;
    throw error;
  }
};

describe("templates", () => {
  test("a value without expressions is constant, and is given back itself", () => {
    const value = { list: [1, "a }} b"], "{{ name }}": null };
    expect(compileValue(value)).toMatchObject({ constant: true, roots: [] });
    expect(fill(value)).toBe(value);
  });

  test("one expression alone keeps its type, and a path its identity, at any depth", () => {
    expect(fill("{{ a.list }}")).toBe(data.a.list);
    expect(fill({ deep: [1, { list: "{{ a.list }}" }] }).deep[1].list).toBe(data.a.list);
    expect(fill("{{ { list: a.list } }}").list).toBe(data.a.list);
  });

  test("in longer text, null shows as nothing and an object as JSON", () => {
    expect(fill("{{ a.n }} [{{ a.absent }}{{ 0 / 0 }}] {{ a.rows }} {{ false }}")).toBe('2 [] [{"x":1},{}] false');
    expect(fill(" {{ a.n }}")).toBe(" 2");
  });

  test("data is never read as an expression", () => {
    expect(fill(["{{ a.text }}", "x{{ a.text }}"])).toEqual(["{{ a.n }}", "x{{ a.n }}"]);
  });

  test.each([
    ["{{ {a:{b:1}} }}", { a: { b: 1 } }],
    ["{{{a:{b:1}}}}", { a: { b: 1 } }],
    ["{{ '}}' }}", "}}"],
    ['{{ "{{" }} x }}', "{{ x }}"],
    ["{{ /}}/.test('}}') }}", true],
    ["{{ (1) /* }} */ }}", 1],
    ["{{\n1 // one\n}}", 1],
    ['{"n":{{ a.n }}}', '{"n":2}'],
  ])("the end of %j is found by JavaScript's grammar", (text, expected) => {
    expect(fill(text)).toEqual(expected);
  });

  test("HTML escaping covers each value and leaves the author's text", () => {
    expect(fill("<p>{{ a.html }}{{ ['<'] }}</p>", { escape: "html" })).toBe(
      "<p>&lt;b&gt;&quot;&amp;&#39;[&quot;&lt;&quot;]</p>",
    );
    expect(fill("{{ '[a](b)' }}", { escape: "markdown" })).not.toContain("[a](b)");
    expect(fill("{{ a.html }}", { escape: "html" })).toBe("&lt;b&gt;&quot;&amp;&#39;");
  });
});

describe("missing values", () => {
  test.each([
    ["a.absent.deeper[0]", null],
    ["notRun.payload", null],
    ["a.absent.map(x => x).length", null],
    ["a.absent?.()", null],
    ["{ x: a.absent }", { x: null }],
    ["a.absent + 1", 1],
    ["'x' in a.absent", false],
    ["[a.absent === null, a.absent === undefined, a.absent == null, notRun === undefined]", [true, true, true, true]],
    ["[a.nil === null, a.nil === undefined, a.n !== undefined]", [true, false, true]],
    ["[typeof a.absent, typeof a.nil]", ["undefined", "object"]],
    ["a.rows.map(row => row.x).filter(x => x !== undefined)", [1]],
    ["a.rows.map(({ x }) => ({ x }))", [{ x: 1 }, { x: null }]],
    ["a.rows.map(({ x = 5 }) => x)", [1, 5]],
  ])("%s is %j", (source, expected) => {
    expect(evaluate(source, data)).toEqual(expected);
  });
});

describe("results", () => {
  test("become JSON as JSON.stringify makes it", () => {
    const source =
      "{ u: undefined, f: x => x, r: /a/, list: [undefined, NaN, -0, 1 / 0, x => x], m: 'ab'.match(/a(x)?/) }";
    expect(evaluate(source)).toStrictEqual({ r: {}, list: [null, null, 0, null, null], m: ["a", null] });
    expect(Object.keys(evaluate("'a'.match(/a/)"))).toEqual(["0"]);
  });

  test("methods that mutate work on a copy", () => {
    const source =
      "[a.list.sort(), a.list.reverse(), a.list.fill(0), a.list.splice(1), a.list.pop(), a.list.push(1), Object.assign(a.rows[0], { y: 2 })]";
    expect(evaluate(source, data)).toEqual([[1, 2, 3], [2, 1, 3], [0, 0, 0], [1, 2], 2, 4, { x: 1, y: 2 }]);
  });

  test.each([
    ["n => n", "The result is a function"],
    ["a.n.map(x => x)", "no method map on a number"],
    ["[...a.absent]", "add ?? []"],
    ["a.list.map(1)", "Expected a function"],
    ["a(1)", "a is not a function"],
    ["decodeURIComponent('%')", "URI malformed"],
  ])("%s fails, and the message names the cause and the expression", (source, cause) => {
    const fault = faultOf(() => evaluate(source, data));
    expect(fault).toMatch(/^expression-failed/);
    expect(fault).toContain(cause);
    expect(fault).toContain(`{{ ${source} }}`);
  });

  test("JSON.parse does not quote its input, which may be a secret", () => {
    expect(faultOf(() => evaluate("JSON.parse(key)", { key: "hunter2" }))).not.toContain("hunter2");
  });

  test.each([new TypeError("the engine's"), Symbol("park")])("what the scope throws passes through: %s", (thrown) => {
    const read = () => {
      throw thrown;
    };
    for (const text of ["{{ a }}", "x{{ [1].map(() => a) }}"]) {
      let caught: unknown;
      try {
        compileValue(text).evaluate({ ...scopeOf({}), read });
      } catch (error) {
        caught = error;
      }
      expect(caught).toBe(thrown);
    }
  });
});

describe("the host is out of reach", () => {
  test.each([
    "a.constructor",
    "a.__proto__",
    "a.list.constructor",
    "a.list['con' + 'structor']",
    "a.list[['map']]",
    "''.constructor",
    "(x => x).constructor",
    "(x => x).name",
    "/a/.source",
    "(f => f.prototype)(Number)",
    "(({ constructor }) => constructor)({})",
    "globalThis",
    "process.env",
  ])("%s is null", (source) => {
    expect(evaluate(source, data)).toBe(null);
  });

  test.each(["a.constructor('1')", "(x => x).call(1)", "a.__lookupGetter__('x')", "eval('1')", "Function('1')"])(
    "%s cannot be called",
    (source) => {
      expect(faultOf(() => evaluate(source, data))).toMatch(/^expression-failed/);
    },
  );

  test.each([
    "{ __proto__: { x: 1 } }",
    "{ ['__proto__']: odd.__proto__ }",
    "{ ...odd, gone: undefined }",
    "Object.assign({}, odd)",
    "Object.fromEntries(Object.entries(odd))",
    "(({ ...rest }) => rest)(odd)",
    "JSON.parse(JSON.stringify(odd, (name, value) => value))",
  ])("__proto__ is plain data in %s", (source) => {
    const json = '{"__proto__":{"x":1}}';
    const result = evaluate(source, { odd: JSON.parse(json) });
    expect(JSON.stringify(result)).toBe(json);
    expect(result.x).toBeUndefined();
  });
});

describe("what is not in the language", () => {
  test.each([
    "a = 1",
    "a.n++",
    "new Date()",
    "const x = 1",
    "1; 2",
    "x => { return x }",
    "function () {}",
    "delete a.n",
    "this",
    "import('x')",
    "a`b`",
    "async x => x",
    "{ get a() {} }",
    "/a(?=b)/",
    "/(a)\\1/",
  ])("%s points to the Code node", (source) => {
    expect(faultOf(() => compileValue(`{{ ${source} }}`))).toMatch(/^invalid-expression.*Code node/);
  });

  test.each([
    ["{{ 1 + }}", "not complete"],
    ["{{ }}", "empty"],
    ["{{ a", "not closed"],
    ["{{ a b }}", 'Unexpected "b"'],
    ["{{ 'a }}", "Unterminated string"],
    ["{{ Math.rnd(1) }}", "There is no Math.rnd"],
    ["{{ Object.prototype.x }}", "There is no Object.prototype"],
    [`{{ ${"[".repeat(500)}${"]".repeat(500)} }}`, "nested too deeply"],
    [`{{ '${"a".repeat(1e5)}' }}`, "100,000 characters"],
  ])("a broken expression is refused by its cause (%#)", (text, cause) => {
    expect(faultOf(() => compileValue(text))).toMatch(new RegExp(`^invalid-expression.*${cause}`));
  });
});

describe("roots", () => {
  test("are the free names, without parameters and globals", () => {
    expect(
      compileValue(["{{ a.list.map(x => Math.abs(x) + b) }}", { c: "{{ { c, d: undefined } }} {{ a }}" }]).roots,
    ).toEqual(["a", "b", "c"]);
  });

  test("a node's id hides a global, except where it is called", () => {
    const compiled = compileValue("{{ [now.payload, now(), Math.PI] }}", { names: new Set(["now", "Math"]) });
    expect(compiled.roots).toEqual(["now", "Math"]);
    expect(compiled.evaluate(scopeOf({ now: { payload: 1 } }))).toEqual([1, "2030-03-30T12:00:00.000Z", null]);
  });
});
