import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderForTest, sequence, serverForFile } from "@signalbox/testing";
import { commandLine, RunningCommand, startCommand } from "@signalbox/testing/command";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../../../..");
const server = await serverForFile();
const { signalbox } = commandLine(server);

const schema = {
  type: "object",
  properties: {
    id: { type: "string", description: "Ends a comment: */ export const oops = ;" },
    state: { enum: ["open", "paid"] },
    lines: { type: "array", items: { $ref: "#/$defs/line" } },
  },
  required: ["id"],
  $defs: { line: { properties: { count: { type: "integer" }, part: { $ref: "#/$defs/line" } } } },
};
await server.client.request("PUT /api/models/:name", { params: { name: "Order" }, body: { schema } });
const SIGNALS = {
  OrderPaid: [
    { name: "order", type: "Order" },
    { name: "tags", type: "string", list: true, optional: true },
  ],
  'com.shop "ping"': [],
};
for (const [name, params] of Object.entries(SIGNALS)) {
  await server.client.request("PUT /api/signals/:name", { params: { name }, body: { params } });
}

const start = {
  type: "manual",
  params: [{ name: "order", type: "Order" }],
  returns: [{ name: "score", type: "number" }],
};
await server.publish(sequence({ start, done: { type: "finish", output: { score: 1 } } }), "rate-order");

const ACCEPTED = [
  '(await box.start("rate-order", { payload: { order: { id: "7" } }, wait: 1000 })).output?.score.toFixed()',
  'box.emit("OrderPaid", { key: 7, payload: { order: { id: "7", state: "paid", lines: [{ count: 1 }] } } })',
  'box.emit("OrderPaid", { payload: { order: { id: "7" } satisfies Models["Order"], tags: ["gift"] } })',
  `box.emit('com.shop "ping"')`,
  'box.answer("run", { signal: "Approved", payload: { by: "Ada" } })',
  '(await box.list("GET /api/runs", { query: { status: "failed" } }))[0]?.waits[0]?.answerWith?.length',
];
const REFUSED = [
  'box.start("rate-ordr")',
  'box.start("rate-order")',
  'box.start("rate-order", { payload: { order: { id: 7 } } })',
  '(await box.start("rate-order", { payload: { order: { id: "7" } } })).output?.scroe',
  'box.emit("OrderPayd")',
  'box.emit("OrderPaid")',
  'box.emit("OrderPaid", { payload: { order: { id: 7 } } })',
  'box.emit("OrderPaid", { payload: { order: { id: "7", state: "lost" } } })',
  'box.emit("OrderPaid", { payload: { order: { id: "7", lines: [{ count: "1" }] } } })',
  'box.emit("OrderPaid", { payload: { order: { id: "7" }, tags: "gift" } })',
  'box.emitAll([{ signal: "Approved", payload: { order: { id: "7" } } }])',
  '(await box.run("run")).state',
];

test("with the types, a user's compiler accepts right emits and starts, and refuses each wrong one", async () => {
  const project = folderForTest();
  mkdirSync(join(project, "node_modules"));
  symlinkSync(ROOT, join(project, "node_modules/signalbox"));
  writeFileSync(join(project, "signals.mts"), (await signalbox("types")).stdout);
  const lines = [
    'import { Client } from "signalbox/client";',
    'import type { Models, Pipelines, Signals } from "./signals.mjs";',
    "const box = new Client<Signals, Pipelines>();",
    ...[...ACCEPTED, ...REFUSED].map((line) => `${line};`),
  ];
  writeFileSync(join(project, "shop.mts"), lines.join("\n"));
  const args = [
    join(ROOT, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "shop.mts",
  ];
  const { stdout } = await new RunningCommand(process.execPath, args, { cwd: project }).ended;
  const blamed = stdout.match(/^\S.*/gm).map((error) => lines[error.match(/^shop\.mts\((\d+)/)?.[1] - 1] ?? error);
  expect(blamed).toEqual(REFUSED.map((line) => `${line};`));
});

test("a pulled folder gives the same types as its server, and needs none", async () => {
  const folder = folderForTest();
  await signalbox("pull", folder);
  expect(await startCommand(["types", folder], { cwd: folder }).ended).toEqual(await signalbox("types"));
  expect(JSON.parse((await signalbox("types", "--json")).stdout).models).toEqual({ Order: { schema } });
});
