import { folderForTest, freePort, serverForTest } from "@signalbox/testing";
import { startCommand } from "@signalbox/testing/command";
import { mockHttp } from "@signalbox/testing/mocks";
import { expect, test } from "vitest";
import { VERSION } from "../version.ts";

const signalbox = (args, options) => startCommand(args, options).ended;

/** The help of a command, and of all the commands that it lists. */
async function helpPages(path = []) {
  const { status, stdout } = await signalbox([...path, "--help"]);
  const lists = stdout.split("\n\n").filter((part) => !/^(Usage|Options|Arguments|Example|Which server)/.test(part));
  const names = [...lists.join("\n").matchAll(/^ {2}([a-z][\w-]*) /gm)].map(([, name]) => name);
  const inner = await Promise.all(names.filter((name) => name !== "help").map((name) => helpPages([...path, name])));
  return [{ command: ["signalbox", ...path].join(" "), status, stdout }, ...inner.flat()];
}

test("every command's help has an example of that command", async () => {
  const pages = await helpPages();
  expect(pages.map(({ command }) => command)).toEqual(
    expect.arrayContaining(["signalbox serve", "signalbox push", "signalbox secret set", "signalbox token revoke"]),
  );
  for (const { command, status, stdout } of pages) {
    expect(status, command).toBe(0);
    expect(stdout.split(/^Examples?:/m)[1], command).toContain(command.replace(/ show$/, ""));
  }
  expect((await signalbox(["--version"])).stdout).toBe(`${VERSION}\n`);
});

test.each([
  ["pusj", "Did you mean push?"],
  ["secret set", "missing required argument 'name'\nSee `signalbox secret set --help`."],
  ["token lst", 'There is no command "token lst"'],
  ["runs --limit 0", "Give a whole number"],
  ["runs --url box.example.test", "such as https://"],
  ["emit Paid --keep-for 0s", "1 or more"],
])("the mistake in `%s` is explained, with status 1", async (line, explanation) => {
  const { status, stdout, stderr } = await signalbox(line.split(" "), { cwd: folderForTest() });
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/^signalbox: /);
  expect(stderr).toContain(explanation);
});

test("a local server and its token are found by the data folder, and the token goes to no other address", async () => {
  const server = await serverForTest({ env: { SIGNALBOX_TOKEN: undefined } });
  const local = (...args) => signalbox([...args, "--data", server.data]);
  expect(await local("runs", "--json")).toEqual({ status: 0, stdout: "[]\n", stderr: "" });
  const token = (await local("token")).stdout.trim();
  const link = (await local("link")).stdout.trim();
  expect(link).toBe(`${server.url}/?token=${token}`);
  expect((await fetch(link, { redirect: "manual" })).headers.get("set-cookie")).toContain("HttpOnly");

  const other = await mockHttp();
  expect(await local("runs", "--url", other.url)).toMatchObject({
    status: 4,
    stderr: expect.stringContaining("SIGNALBOX_TOKEN"),
  });
  expect(other.requests).toEqual([]);
  expect((await local("runs", "--token", "wrong")).status).toBe(4);

  await server.kill("SIGTERM");
  const stopped = await local("runs");
  expect(stopped.status).toBe(3);
  expect(stopped.stderr).toContain("signalbox serve");
});

test("an address where nothing listens, or something else does, is named", async () => {
  const at = (url) => signalbox(["secret", "set", "key", "--url", url, "--token", "t"], { input: "hunter2" });
  const closed = await at(`http://127.0.0.1:${await freePort()}`);
  expect(closed.status).toBe(3);
  expect(closed.stderr).toContain("ECONNREFUSED");

  const target = await mockHttp();
  const redirect = await mockHttp(() => ({ status: 307, headers: { location: target.url } }));
  expect((await at(redirect.url)).stderr).toContain(`redirects to ${target.url}`);
  expect(target.requests).toEqual([]);
  const site = await mockHttp(() => ({ headers: { "content-type": "text/html" }, body: "<p>Hello" }));
  expect((await at(site.url)).stderr).toContain("replies with a web page");
});
