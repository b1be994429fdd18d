import { raw } from "hono/html";
import { LRUCache } from "lru-cache";
import type { Html } from "./form-view.ts";
import { clipped } from "./pages.ts";

let renderer: Promise<{ render(text: string): string }> | undefined;
/** One message goes to thousands of people, each with a mail and a page. */
const rendered = new LRUCache<string, string>({
  maxSize: 2 ** 22,
  sizeCalculation: (html, text) => html.length + text.length + 100,
});

/** HTML in the text stays text. There are no images, since fetching one would tell another site who is reading. */
export async function markdownView(whole: string): Promise<Html> {
  const text = clipped(whole);
  renderer ??= import("markdown-it").then(({ default: MarkdownIt }) =>
    new MarkdownIt({ breaks: true }).disable("image"),
  );
  const markdown = await renderer;
  const prose = rendered.get(text) ?? markdown.render(text);
  rendered.set(text, prose);
  return raw(`<div class="prose" dir="auto">${prose}</div>`);
}
