import { createHash } from "node:crypto";
import { html, raw } from "hono/html";
import type { FormField } from "./form-fields.ts";
import type { Filling } from "./form-payload.ts";
import { formView, type Html } from "./form-view.ts";
import { STYLE } from "./style.ts";

const styleHash = createHash("sha256").update(STYLE).digest("base64");

/** The URL is the only credential, so it must not reach another site, a cache or a search engine. */
export const PAGE_HEADERS = {
  "content-security-policy": `default-src 'none'; style-src 'sha256-${styleHash}'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'`,
  "referrer-policy": "no-referrer",
  "cache-control": "no-store",
  "x-robots-tag": "noindex",
};

const page = (title: string, content: Html, footer?: Html) => html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
</head>
<body><main>${content}</main>${footer}</body>
</html>`;

export interface Question {
  title: string;
  message: string;
  fields: FormField[];
  deadline: string | null;
}

/** Without JavaScript the reader's time zone is unknown, so it says which one it uses. */
function deadlineView(deadline: string): Html {
  const words = `${new Date(deadline).toUTCString().replace(/:\d\d GMT$/, "")} UTC`;
  return html`<footer>Open until <time datetime="${deadline}">${words}</time></footer>`;
}

export function questionPage({ title, message, fields, deadline }: Question, filling: Filling, alert?: string): Html {
  const content = html`<h1 dir="auto">${title}</h1>
${message && html`<p class="message" dir="auto">${message}</p>`}
${alert && html`<p class="error" role="alert">${alert}</p>`}
${formView(fields, filling)}`;
  return page(title, content, deadline ? deadlineView(deadline) : undefined);
}

const ICONS = { done: "m8 12.5 3 3 5-6", late: "M12 7v5l3 2", stop: "M12 7.5v5m0 3.5v.1" };

export interface Notice {
  icon: keyof typeof ICONS;
  title: string;
  text: string;
}

export const NOTICES = {
  thanks: { icon: "done", title: "Thank you", text: "Your answer has been recorded. You can close this page." },
  answered: {
    icon: "stop",
    title: "Already answered",
    text: "This link has been used, or the request was answered another way. Only the first answer counts.",
  },
  expired: {
    icon: "late",
    title: "This link has expired",
    text: "The time to answer has passed. Ask whoever sent it what to do next.",
  },
  closed: {
    icon: "stop",
    title: "This link is no longer open",
    text: "The request was withdrawn or has ended, and needs no answer.",
  },
} satisfies Record<string, Notice>;

export function noticePage({ icon, title, text }: Notice): Html {
  const picture = html`<svg class="${icon}" viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="12" r="10"/><path d="${ICONS[icon]}"/></svg>`;
  return page(title, html`<div class="notice">${picture}<h1>${title}</h1><p>${text}</p></div>`);
}
