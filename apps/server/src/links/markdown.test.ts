import MarkdownIt from "markdown-it";
import { expect, onTestFinished, test, vi } from "vitest";
import { markdownView } from "./markdown.ts";

test("a message that many people get is rendered once", async () => {
  const render = vi.spyOn(MarkdownIt.prototype, "render");
  onTestFinished(() => render.mockRestore());
  const views = await Promise.all(["*a*", "*b*", "*a*"].map(markdownView));
  expect(views.map((view) => /<em>(.)/.exec(view)[1])).toEqual(["a", "b", "a"]);
  expect(render).toHaveBeenCalledTimes(2);
});

test("only the beginning of a message of megabytes is rendered", async () => {
  expect(String(await markdownView("x".repeat(2e6)))).toContain(`<p>${"x".repeat(100_000)}…</p>`);
});
