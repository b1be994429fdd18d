import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { graph, ONE_DAY, sequence } from "@signalbox/testing";
import { startCommand } from "@signalbox/testing/command";
import { expect, onTestFinished, test } from "vitest";

const EXAMPLES = join(import.meta.dirname, "../../../../../examples");

/** A folder with these files, and the command line in it. */
function folderWith(files) {
  const cwd = mkdtempSync(join(tmpdir(), "signalbox-rehearsal-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return { cwd, signalbox: (...args) => startCommand(args, { cwd }).ended };
}

const approval = graph(
  {
    start: { type: "manual" },
    hold: { type: "long-wait", signal: "Approved", timeout: ONE_DAY },
    done: { type: "finish", output: "{{ start.payload }}" },
    late: { type: "fail", message: "Nobody approved" },
  },
  "start -> hold -> done",
  "hold:timeout -> late",
);
const testsOf = (pipeline, ...scenarios) => ({ format: 1, pipeline, scenarios });
const approvedAfter = (name, hours) => ({
  name,
  steps: [
    { start: {} },
    { advance: { value: hours, unit: "hours" } },
    { emit: { signal: "Approved" } },
    { expect: { path: ["start", "hold", "done"] } },
  ],
});

test("the examples' tests pass", async () => {
  const { status, stdout } = await startCommand(["test", EXAMPLES]).ended;
  expect([status, stdout.match(/\d+ failed/)[0], stdout.match(/\.scenarios\.json$/gm).length > 19]).toEqual([
    0,
    "0 failed",
    true,
  ]);
});

test("a failing test says where the run went another way, on the terminal and in the JUnit report", async () => {
  const { cwd, signalbox } = folderWith({
    "a.pipeline.json": approval,
    "a.scenarios.json": testsOf("a.pipeline.json", approvedAfter("In time", 23), approvedAfter('<Late> & "lost"', 24)),
    "b.scenarios.json": testsOf("gone.pipeline.json", approvedAfter("Never run", 1)),
  });
  const { status, stdout } = await signalbox("test", "--junit", "reports/junit.xml");
  const failure = "Step 4 (expect): After start, the run went another way: to hold.timeout, instead of hold.";
  const path = "The run went: start → hold.timeout → late.error";
  expect([status, ...stdout.split("\n")]).toEqual([
    1,
    "a.scenarios.json",
    "  ✓ In time",
    '  ✗ <Late> & "lost"',
    `      ${failure}`,
    `      ${path}`,
    "  Covers 4 of 4 nodes and 3 of 3 pins.",
    "b.scenarios.json",
    "  ✗ The file can be read",
    "      gone.pipeline.json: There is no such file.",
    "",
    "1 passed, 2 failed",
    "",
  ]);
  const report = readFileSync(join(cwd, "reports/junit.xml"), "utf8").replace(/ time="[\d.]+"/g, "");
  expect(report).toContain('<testsuites name="signalbox" tests="3" failures="2">');
  expect(report).toContain('<testcase classname="a.scenarios.json" name="In time"/>');
  expect(report).toContain(
    `name="&#60;Late&#62; &#38; &#34;lost&#34;"><failure message="${failure}">${failure}\n${path}<`,
  );
});

test("a folder with no tests is no success", async () => {
  const { status, stderr } = await folderWith({}).signalbox("test");
  expect([status, stderr]).toEqual([1, expect.stringContaining("There is no *.scenarios.json file")]);
});

test("check names the faults of every file, and knows what the folder declares", async () => {
  const { signalbox } = folderWith({
    "signals.json": { Paid: { params: [{ name: "order", type: "Order" }] } },
    "models.json": { Order: { schema: { type: "object" } } },
    "good.pipeline.json": `\uFEFF${JSON.stringify(sequence({ tell: { type: "emit-signal", signal: "Paid", payload: { order: {} } } }))}`,
    "mistyped.pipeline.json": sequence({ tell: { type: "emit-signal", signal: "Paid", payload: { order: 5 } } }),
    "torn.pipeline.json": '{"format": 1,',
    "a.scenarios.json": testsOf("good.pipeline.json", { name: "a", steps: [{ start: {} }] }),
  });
  expect(await signalbox("check", "good.pipeline.json", "signals.json", "models.json")).toMatchObject({
    status: 0,
    stdout: "No problems in 3 files.\n",
  });
  const { status, stdout } = await signalbox("check", ".");
  expect([status, ...stdout.split("\n")]).toEqual([
    1,
    expect.stringMatching(/^a.scenarios.json: .* must have an "expect"/),
    expect.stringMatching(/^mistyped.pipeline.json: tell: .*\[type-mismatch\]$/),
    expect.stringMatching(/^torn.pipeline.json: The file is not valid JSON/),
    "3 problems in 6 files.",
    "",
  ]);
});

test("explore lists the outcomes in words, and with --strict a finding fails it", async () => {
  const reply = { type: "wait-for-signal", signal: "Reply", timeout: ONE_DAY };
  const { signalbox } = folderWith({
    "a.pipeline.json": approval,
    "b.pipeline.json": sequence({ pause: { type: "delay", duration: ONE_DAY }, reply }),
  });
  expect((await signalbox("explore", "a.pipeline.json", "--payload", '"A-1"', "--strict")).stdout).toBe(
    `2 outcomes:
  Hold gets Approved → completes
      "A-1"
  Hold times out after 1 day → fails at Late
      Nobody approved

No findings.

Every path was tried.
`,
  );
  const strict = await signalbox("explore", "b.pipeline.json", "--strict");
  expect([strict.status, strict.stdout]).toEqual([1, expect.stringContaining("When: Reply comes before Reply waits")]);
});

test("explore takes its payload from a file, as run does", async () => {
  const { signalbox } = folderWith({ "a.pipeline.json": approval, "order.json": { id: "A-1" } });
  expect((await signalbox("explore", "a.pipeline.json", "--payload", "@order.json")).stdout).toContain('{"id":"A-1"}');
});

test("a command whose output nobody reads any more ends without a word", async () => {
  const command = startCommand(["test", EXAMPLES]);
  command.process.stdout.destroy();
  expect(await command.ended).toMatchObject({ status: 141, stderr: "" });
});
