// Follows the manual's pages as a reader would. install.e2e.test.ts has the commands that install and build.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { RunningCommand, startCommand } from "../../packages/testing/src/command.ts";
import { BIN, folderForTest, freePort } from "../../packages/testing/src/index.ts";
import { blocksOf, ROOT, readPage } from "./page.ts";

/** An empty project with Signalbox installed. Its pages say a free port wherever they say the default one. */
async function newProject() {
  const [cwd, port] = [folderForTest(), await freePort()];
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/signalbox"));
  const variables = join(folderForTest(), "variables");
  writeFileSync(variables, "");
  let server: RunningCommand | undefined;
  const stop = async () => {
    server?.process.kill("SIGINT");
    await server?.ended;
  };
  onTestFinished(stop);

  return {
    blocks: (page) => blocksOf(readPage(page).replaceAll(":4680", `:${port}`)),
    save: ({ file, code }) => writeFileSync(join(cwd, file), code),
    async serve() {
      await stop();
      server = startCommand(["serve", "--port", `${port}`], { cwd });
      await expect.poll(() => server.stdout + server.stderr).toContain("to sign in");
    },
    /** Gives what a terminal would show. Variables last from one call to the next. */
    async type(code) {
      const script = `set -aeo pipefail; exec 2>&1; . "$1"; npx() { node "$BIN" "\${@:2}"; }\n${code}\nexport -p > "$1"`;
      const shell = new RunningCommand("bash", ["-c", script, "bash", variables], { cwd, env: { BIN } });
      const { status, stdout } = await shell.ended;
      expect(status, `${code}\n${stdout}`).toBe(0);
      return stdout;
    },
  };
}

function patternOf(shown) {
  const parts = shown.trim().split("…");
  return new RegExp(`^${parts.map((part) => part.replace(/\W/g, "\\$&")).join(".*")}$`, "s");
}

test("the README's curl commands give what their comments say", async () => {
  const project = await newProject();
  const { code } = project.blocks("README.md").find((block) => block.code.includes("curl"));
  const [definition, start, emit, read] = code.split("\n").filter(Boolean);
  const type = (command) => project.type(`${definition}\n${command}`);
  const commentOn = (command) => command.split("# ")[1];
  await project.serve();
  for (const command of [start, emit]) expect(await type(command)).toContain(commentOn(command));
  // A woken run may move on after the emit's reply.
  await expect.poll(() => type(read)).toContain(commentOn(read));
});

test("the tutorial's commands print what it shows", async () => {
  const project = await newProject();
  const [installation, ...blocks] = project.blocks("docs/tutorial.md");
  expect(installation.code).toContain("npm pack");
  let printed = "";
  for (const block of blocks) {
    if (block.file) project.save(block);
    else if (block.code === "npx signalbox serve\n") await project.serve();
    else if (block.language === "sh") printed = await project.type(block.code);
    else expect(printed.trim()).toMatch(patternOf(block.code));
  }
  expect(printed).toContain("refund: true");
});
