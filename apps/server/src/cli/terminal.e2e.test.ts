import { BIN, folderForTest, serverForTest } from "@signalbox/testing";
import { RunningCommand } from "@signalbox/testing/command";
import { expect, onTestFinished, test } from "vitest";

/** util-linux's `script` gives the command a terminal, and passes on what is typed and shown. */
function onTerminal(line, env) {
  const args = ["--quiet", "--return", "--command", `exec "$NODE" "$BIN" ${line}`, "/dev/null"];
  const variables = { SHELL: "/bin/sh", NODE: process.execPath, BIN, ...env };
  const command = new RunningCommand("script", args, { cwd: folderForTest(), env: variables, input: null });
  onTestFinished(() => void command.process.kill());
  return command;
}

const onLinux = test.runIf(process.platform === "linux");

onLinux("on a terminal the log is readable and not JSON, and Ctrl-C stops the server cleanly", async () => {
  const server = onTerminal("serve --port 0", { NO_COLOR: "1" });
  await expect.poll(() => server.stdout).toMatch(/^\[\d\d:\d\d:\d\d\] INFO: Open http:\S+ to sign in/m);
  server.process.stdin.write("\u0003");
  const { status, stdout } = await server.ended;
  expect(status).toBe(0);
  expect(stdout).not.toContain("{");
});

onLinux("on a terminal a secret is asked for, and not shown as it is typed", async () => {
  const { url, token, client } = await serverForTest();
  const command = onTerminal("secret set apiKey", { SIGNALBOX_URL: url, SIGNALBOX_TOKEN: token });
  await expect.poll(() => command.stdout).toContain("Value of apiKey");
  command.process.stdin.write("hunter2\r");
  const { status, stdout } = await command.ended;
  expect(status).toBe(0);
  expect(stdout).not.toContain("hunter2");
  expect(await client.list("GET /api/secrets")).toMatchObject([{ name: "apiKey" }]);
});
