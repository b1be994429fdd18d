import { raw } from "hono/html";
import type { Html } from "./form-view.ts";

let renderer: Promise<{ render(text: string): string }> | undefined;

/** HTML in the text stays text. There are no images, since fetching one would tell another site who is reading. */
export async function markdownView(text: string): Promise<Html> {
  renderer ??= import("markdown-it").then(({ default: MarkdownIt }) =>
    new MarkdownIt({ breaks: true }).disable("image"),
  );
  return raw(`<div class="prose" dir="auto">${(await renderer).render(text)}</div>`);
}
