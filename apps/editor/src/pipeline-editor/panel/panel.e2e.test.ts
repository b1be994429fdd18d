import { NODE_DEFINITIONS } from "@signalbox/nodes";
import { graph, ONE_DAY, sequence, serverForFile, unique, waitingFor } from "@signalbox/testing";
import { seriousFaults } from "@signalbox/testing/axe";
import { browserForFile } from "@signalbox/testing/browser";
import { editorOpener } from "@signalbox/testing/canvas";
import { ALLOW_MOCKS, mockHttp } from "@signalbox/testing/mocks";
import { describe, expect, test } from "vitest";

const server = await serverForFile(ALLOW_MOCKS);
const openEditor = editorOpener(server, browserForFile(server));

async function openAt(node, file, options = {}) {
  const editor = await openEditor(file, { search: `?node=${node}`, ...options });
  const nodeOf = async (id = node) => (await editor.draft()).nodes.find((other) => other.id === id);
  return Object.assign(editor, {
    field: (label) => editor.panel.getByLabel(label, { exact: true }),
    node: (id) => expect.poll(() => nodeOf(id)),
    config: (id) => expect.poll(async () => (await nodeOf(id))?.config),
    shows: (text) => editor.panel.getByText(text).first().waitFor(),
    codeMirror: () => editor.panel.locator(".cm-content").first().waitFor(),
  });
}

function sampled(sketches) {
  const file = sequence(sketches);
  file.nodes[0].pinned = { payload: { orderId: "A-17", days: 3 } };
  return file;
}

describe("the form", () => {
  test("a wait's timeout, key and name are edited, and what is cleared is removed", async () => {
    const editor = await openAt("hold", waitingFor(unique("S")));
    await editor.field("Timeout").fill("");
    await editor.shows("Timeout is required.");
    await editor.field("Timeout").pressSequentially("1.5");
    await editor.field("Signal ID").fill("");
    await editor
      .config()
      .toEqual({ signal: expect.any(String), timeout: { value: 1.5, unit: "days" }, continueOnTimeout: true });

    await editor.field("Name").fill("done");
    await editor.press("Enter");
    await editor.shows('Another node is already called "done".');
    await editor.field("Name").fill("approval");
    await editor.field("Signal ID").click();
    await editor.page.keyboard.type("k1");
    await editor.config("approval").toMatchObject({ key: "k1" });
    await editor.config("done").toEqual({ output: "{{ approval.payload }}" });

    await editor.panel.locator('[data-field="timeout"]').getByRole("button", { name: "Use an expression" }).click();
    await editor.page.keyboard.press("Control+a");
    await editor.page.keyboard.type("{{ 1 + 1 }}");
    await editor.config("approval").toMatchObject({ timeout: { value: "{{ 1 + 1 }}", unit: "days" } });
  });

  test("a problem stands at its field with its fixes, and a stray field can be removed", async () => {
    const editor = await openAt("hold", waitingFor(unique("S"), { continueOnTimeout: undefined, colour: "red" }));
    await editor.panel.locator('[data-field="timeout"]').getByRole("button", { name: "Continue anyway" }).click();
    await editor.button("Remove the field").click();
    await editor
      .config()
      .toEqual({ signal: expect.any(String), key: expect.any(String), timeout: ONE_DAY, continueOnTimeout: true });
  });

  test("a new node's field and a problem's field get the focus, also once CodeMirror has loaded", async () => {
    const editor = await openAt("first", sequence({ first: { type: "http-request" } }));
    await editor.codeMirror();
    await editor.paletteItem("If").click();
    await editor.panel.locator(".cm-focused").waitFor();
    await editor.page.keyboard.type("no");
    await editor.page
      .getByRole("list", { name: "Problems" })
      .getByRole("button", { name: /^first/ })
      .click();
    await editor.panel.locator('[data-field="url"] .cm-focused').waitFor();
    await editor.page.keyboard.type("https://n");
    await editor.config("first").toEqual({ url: "https://n" });
    const { nodes, notes } = await editor.draft();
    expect([nodes.find(({ type }) => type === "if").config, notes]).toEqual([{ condition: "no" }, undefined]);
  });

  test("Tab leads from a row's name to its value, and a variable's readers follow its name", async () => {
    const editor = await openAt(
      "set",
      sequence({ set: { type: "set" }, done: { type: "finish", output: "{{ vars.n }}" } }),
    );
    await editor.button("Add a variable").click();
    await editor.press("n", "Tab");
    await editor.page.keyboard.insertText("a {{ vars.n }}");
    await editor.press("Shift+Tab", "Backspace");
    await editor.page.keyboard.type("count");
    await editor.press("Enter");
    await editor.config().toEqual({ values: { count: "a {{ vars.count }}" } });
    await editor.config("done").toEqual({ output: "{{ vars.count }}" });
  });

  test("values keep their types, and a name typed over another's loses neither", async () => {
    const editor = await openAt("set", sequence({ set: { type: "set", values: { a: 1 } } }));
    await editor.button("Add a variable").click();
    await editor.page.keyboard.type("a");
    await editor.shows("“a” is taken.");
    await editor.page.keyboard.type("b");
    for (const [typed, stored] of [
      ["42", 42],
      ['"42"', "42"],
      ['{ "n": {{ run.id }} }', { n: "{{ run.id }}" }],
    ]) {
      await editor.field("Variables value 2").fill(typed);
      await editor.config().toEqual({ values: { a: 1, ab: stored } });
    }
  });

  test("rows are added to a list and removed from it", async () => {
    const editor = await openAt(
      "choose",
      sequence({ choose: { type: "switch", value: 1, cases: [{ name: "one", equals: 1 }] } }),
    );
    await editor.button("Add a case").click();
    await editor.page.keyboard.type("two");
    await editor.field("Equals").last().fill("2");
    await editor.button("Remove row 1 of Cases").click();
    await editor.config().toEqual({ value: 1, cases: [{ name: "two", equals: 2 }] });
  });

  test("the pipeline's settings are saved, and a wrong one is refused at its field", async () => {
    const editor = await openAt("", waitingFor(unique("S")), { search: "" });
    await editor.button("Show the pipeline's settings").click();
    await editor.field("Description").fill("Waits.");
    await editor.field("Run timeout unit").selectOption("hours");
    await editor.field("Run timeout").fill("2");
    await editor.field("Budget").fill("5");
    await editor.field("Concurrency limit").fill("3");
    await editor.field("Queue").fill("10");
    await editor.field("Concurrency limit").fill("0");
    await editor.shows("Not saved: it must be a whole number, 1 or more.");
    await editor.page.getByRole("switch", { name: "Offer as a tool" }).click();
    await editor.shows(`${server.url}/mcp`);
    await expect
      .poll(() => editor.draft())
      .toMatchObject({
        description: "Waits.",
        settings: {
          timeout: { value: 2, unit: "hours" },
          budget: { value: 5, unit: "minutes" },
          concurrency: { limit: 3, queue: 10 },
          tool: true,
        },
      });
  });

  test("a token that cannot edit gets fields that cannot be typed into", async () => {
    const { token } = await server.client.request("POST /api/tokens", { body: { name: "viewer", scopes: ["read"] } });
    const editor = await openAt("hold", waitingFor(unique("S")), { token });
    await editor.shows("Who emits");
    expect(await editor.field("Signal ID").isDisabled()).toBe(true);
  });

  test("axe finds no serious fault in the panel of any type of node", async () => {
    const nodes = [...NODE_DEFINITIONS.values()].map(({ type, initial }, index) => [
      `n${index}`,
      { type, ...initial.config },
    ]);
    const editor = await openAt("n0", graph(Object.fromEntries(nodes)));
    for (const [id] of nodes) {
      await editor.card(id).locator(".card-title").dispatchEvent("click");
      await expect.poll(() => editor.field("Name").inputValue()).toBe(id);
      expect(await seriousFaults(editor.page, "aside")).toEqual([]);
    }
  });
});

/** CodeMirror shows the last keystroke's list, disabled, until it has the new one. */
const complete = (editor, name) =>
  editor.panel
    .locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")
    .getByRole("option", { name })
    .click();

describe("expression fields", () => {
  const failing = () => sampled({ stop: { type: "fail" } });

  test("no keystroke and no focus is lost while CodeMirror loads", async () => {
    const editor = await openAt("stop", failing(), { search: "" });
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await editor.page.route("**/assets/code-editor-*.js", (route) => held.then(() => route.continue()));
    await editor.select("stop");
    await editor.field("Message").pressSequentially("Too te");
    await editor.press("ArrowLeft", "ArrowLeft");
    release();
    await editor.codeMirror();
    await editor.page.keyboard.type("la");
    await editor.config().toEqual({ message: "Too late" });
  });

  test("a reference is completed, shown as a pill and previewed; a fault is marked; Tab leaves", async () => {
    const editor = await openAt("stop", failing());
    await editor.codeMirror();
    await editor.field("Message").pressSequentially("No {{orderI");
    await complete(editor, /start\.payload\.orderId.*A-17/);
    await editor.config().toEqual({ message: "No {{ start.payload.orderId }}" });
    expect(await editor.panel.locator(".cm-reference").innerText()).toBe("start.payload.orderId");
    await editor.shows('"No A-17"');

    await editor.page.keyboard.type(" +");
    await editor.panel.locator(".cm-fault").first().waitFor();
    await editor.panel.locator('[data-preview="invalid"]').waitFor();
    await editor.press("Tab");
    expect(await editor.panel.locator(".cm-content:focus").count()).toBe(0);
  });

  test("data is clicked into a text field, and dragged into a number", async () => {
    const editor = await openAt("hold", sampled({ hold: { type: "long-wait", signal: "S", timeout: ONE_DAY } }));
    const picker = editor.panel.getByRole("region", { name: "Available data" });
    await editor.codeMirror();
    await editor.field("Signal ID").fill("order-");
    await picker.getByRole("button", { name: 'orderId "A-17"' }).click();
    await editor.page.keyboard.type("!");
    await picker.getByRole("button", { name: "days 3" }).dragTo(editor.field("Timeout"));
    await editor.config().toMatchObject({
      key: "order-{{ start.payload.orderId }}!",
      timeout: { value: "{{ start.payload.days }}", unit: "days" },
    });
    await editor.field("Signal ID").fill("");
    await picker.getByRole("button", { name: "days 3" }).dragTo(editor.field("Signal ID"));
    await editor.config().toMatchObject({ key: "{{ start.payload.days }}" });
  });

  test("code completes the fields of its input, and a pinned sample gives pins", async () => {
    const editor = await openAt("script", sampled({ script: { type: "code", input: "{{ start.payload }}" } }));
    await editor.panel.locator(".cm-gutters").waitFor();
    await editor.field("Code").pressSequentially("return input.or");
    await complete(editor, "orderId");
    await editor.button("Pin a sample").click();
    await editor.field("Pinned sample").fill('{ "result": { "total": 5 } }');
    await editor.node().toMatchObject({ config: { code: "return input.orderId" }, pinned: { result: { total: 5 } } });
    await editor.pin("script", "output:result/total").waitFor();
  });
});

describe("signals", () => {
  test("a signal is declared on the spot, and its parameters become fields and pins", async () => {
    const name = unique("Paid");
    const editor = await openAt("send", sequence({ send: { type: "emit-signal" } }));
    await editor.field("Signal").fill(name.slice(2));
    await editor.press("Home", "P", "a");
    await editor.panel.getByRole("option", { name: `Declare “${name}”` }).click();
    await editor.panel.locator('[aria-label="Parameter 1 name"]:focus').waitFor();
    await editor.page.keyboard.type("amount");
    await editor.field("Parameter 1 type").selectOption("number");
    await editor.button("Declare signal").click();
    await editor.field("amount").fill("12.5");
    await editor.field("Clean up after delivery").click();
    await editor.config().toEqual({ signal: name, payload: { amount: 12.5 }, cleanup: false });
    await editor.pin("send", "input:payload/amount").waitFor();
  });

  test("a signal's form warns of the open pipeline too, and is kept while another node is selected", async () => {
    const name = unique("Decided");
    const params = [{ name: "by", type: "string" }];
    await server.client.request("PUT /api/signals/:name", { params: { name }, body: { params } });
    const file = waitingFor(name);
    file.nodes.at(-1).config.output = "{{ hold.payload.by }}";
    const editor = await openAt("hold", file);
    await editor.button("Edit parameters").click();
    await editor.field("Parameter 1 name").fill("who");
    await editor.shows(/Would break done: .*\bby\b/);

    await editor.select("start");
    await editor.button(`Unsaved signal: ${name}`).click();
    expect(await editor.field("Parameter 1 name").inputValue()).toBe("who");
    await editor.button("Save signal").click();
    await editor.pin("hold", "output:payload/who").waitFor();
    await editor.button(`Unsaved signal: ${name}`).waitFor({ state: "detached" });
  });

  test("a new signal's form outlasts a correction of its name, a reload and Publish", async () => {
    const name = unique("Paid");
    const editor = await openAt("hold", waitingFor(`${name}x`));
    await editor.button("Add parameters").click();
    await editor.field("Parameter 1 name").fill("amount");
    await editor.field("Signal").fill("");
    await editor.field("Signal").pressSequentially(name);
    await editor.saved();
    await editor.page.reload();
    await editor.button("Publish").click();
    expect(await editor.dialog.getByRole("button", { name: "Publish" }).isDisabled()).toBe(true);
    await editor.button("Go to the form").click();
    await editor.button("Declare signal").click();
    await editor.button(`Unsaved signal: ${name}`).waitFor({ state: "detached" });
    const { params } = await server.client.request("GET /api/signals/:name", { params: { name } });
    expect(params).toEqual([{ name: "amount", type: "string" }]);
  });

  test("a wait points out mismatches, copies a curl command, and leads to who emits", async () => {
    const name = unique("Shipped");
    await server.publish({ ...sequence({ send: { type: "emit-signal", signal: name } }), name: "Warehouse" });
    const editor = await openAt("hold", waitingFor(name.toLowerCase(), { key: "it's" }));
    await editor.button(`Use ${name}`).click();
    await editor.shows("The wait has a Signal ID and the emit has none");
    await editor.button("Copy the curl command").click();
    expect(await editor.page.evaluate("navigator.clipboard.readText()")).toContain(
      `{"signal":"${name}","key":"it'\\''s"`,
    );
    await editor.panel.getByRole("link", { name: /Warehouse/ }).click();
    await editor.shows(`Who listens to ${name}`);
  });
});

describe("the outside", () => {
  test("a new webhook has an unguessable path, and a captured request gives pins but keeps no header and no key", async () => {
    const editor = await openAt("hook", sequence({}), { search: "" });
    await editor.paletteItem("Webhook").click();
    await editor.button("Capture a sample request").click();
    await editor.shows("Waiting for a request");
    const url = await editor.panel.getByText(/\/hooks\/[0-9a-f]{32}$/).innerText();
    await fetch(`${url}?api_key=hush&page=2`, {
      method: "POST",
      headers: { "content-type": "application/json", "x-key": "hush" },
      body: '{"amount":5}',
    });
    await editor.pin("hook", "output:payload/amount").waitFor();
    await editor
      .node()
      .toHaveProperty("pinned", { payload: { amount: 5 }, headers: {}, query: { api_key: "[hidden]", page: "2" } });
  });

  test("a pasted curl command fills in HTTP Request", async () => {
    const editor = await openAt(
      "call",
      sequence({ call: { type: "http-request", query: { old: 1 }, retry: { attempts: 3 } } }),
    );
    const command = `curl -X PUT https://example.com/a -H 'X-Id: 7' --json '{"n":1}'`;
    await editor.page.evaluate((text) => navigator.clipboard.writeText(text), command);
    await editor.field("URL").press("Control+v");
    await editor
      .config()
      .toMatchObject({ method: "PUT", url: "https://example.com/a", body: { n: 1 }, retry: { attempts: 3 } });
    await editor.config().not.toHaveProperty("query");
    expect(await editor.field("Headers name 1").inputValue()).toMatch(/x-id/i);
  });

  test("the credentials of a pasted curl command become secrets without ever reaching the draft", async () => {
    await server.client.request("PUT /api/secrets/:name", {
      params: { name: "shopToken" },
      body: { value: "another" },
    });
    const editor = await openAt("call", sequence({ call: { type: "http-request" } }));
    const saves = [];
    editor.page.on("request", (request) => request.url().includes("/api/pipelines/") && saves.push(request.postData()));
    const command = "curl 'https://api.shop.example/orders?api_key=hush-1' -H 'Authorization: Bearer hush-2'";
    await editor.page.evaluate((text) => navigator.clipboard.writeText(text), command);
    await editor.field("URL").press("Control+v");
    await editor.button("Make them secrets").dblclick();
    await editor.config().toMatchObject({
      url: "https://api.shop.example/orders?api_key={{ secrets.shopApiKey }}",
      headers: { authorization: "Bearer {{ secrets.shopToken2 }}" },
    });
    const secrets = await server.client.list("GET /api/secrets");
    expect(secrets.map(({ name }) => name)).toEqual(["shopApiKey", "shopToken", "shopToken2"]);
    expect(saves.join()).not.toContain("hush");
  });

  test("a credential that is written in a field still publishes, and one click makes it the secret that is sent", async () => {
    const receiver = await mockHttp();
    const call = { type: "http-request", url: `${receiver.url}/?token=a%26b`, auth: { type: "bearer", token: "hush" } };
    const editor = await openAt("call", await server.publish(sequence({ call })));
    await editor.button("Make them secrets").click();
    await editor.config().toHaveProperty("auth.token", expect.stringContaining("secrets."));
    await server.client.publish(editor.id);
    await server.client.start(editor.id, { wait: 15_000 });
    expect(receiver.requests).toMatchObject([{ url: "/?token=a%26b", headers: { authorization: "Bearer hush" } }]);
  });

  test("a schedule shows its next five times in the zone that is chosen", async () => {
    const editor = await openAt("tick", graph({ tick: { type: "schedule", cron: "30 7 * * MON", timezone: "UTC" } }), {
      locale: "en-GB",
    });
    await editor.field("Time zone").fill("toky");
    await editor.panel.getByRole("option", { name: "Asia/Tokyo" }).click();
    const times = editor.panel.getByRole("list", { name: "Next times" }).getByRole("listitem");
    await expect
      .poll(() => times.allInnerTexts())
      .toEqual(Array(5).fill(expect.stringMatching(/^Mon.* 07:30 GMT\+9$/)));
  });
});
