import { createHash } from "node:crypto";
import { verdictIn } from "@signalbox/model";
import { type Filling, type FormField, type FormTexts, textsOf } from "@signalbox/model/form";
import { html, raw } from "hono/html";
import type { RecordedAnswer } from "./ending.ts";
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

export const page = (title: string, content: Html, footer?: Html) => html`<!doctype html>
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
export const timeView = (time: string): Html =>
  html`<time datetime="${time}">${new Date(time).toUTCString().replace(/:\d\d GMT$/, "")} UTC</time>`;

export function questionPage({ title, message, fields, deadline }: Question, filling: Filling, alert?: string): Html {
  const content = html`<h1 dir="auto">${clipped(title)}</h1>
${message && html`<p class="message" dir="auto">${clipped(message)}</p>`}
${alert && html`<p class="error" role="alert">${alert}</p>`}
${formView(fields, filling)}`;
  return page(clipped(title), content, deadline ? html`<footer>Open until ${timeView(deadline)}</footer>` : undefined);
}

const ICONS = { done: "m8 12.5 3 3 5-6", late: "M12 7v5l3 2", stop: "M12 7.5v5m0 3.5v.1" };

export interface Notice {
  icon: keyof typeof ICONS;
  title: string;
  text: string;
}

export const NOTICES = {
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

export function noticePage({ icon, title, text }: Notice, details?: Html, footer?: Html): Html {
  const picture = html`<svg class="${icon}" viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="12" r="10"/><path d="${ICONS[icon]}"/></svg>`;
  return page(title, html`<div class="notice">${picture}<h1>${title}</h1><p>${text}</p></div>${details}`, footer);
}

/** A message, or an answer that came as JSON, can be megabytes long, and its page can be asked for again and again. */
const LONGEST_SHOWN = 100_000;
export const clipped = (text: string) => (text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text);

function filledRows(fields: readonly FormField[], texts: FormTexts): Html[] {
  return fields.flatMap(({ name, label, control }) => {
    if (control.kind === "group") return filledRows(control.fields, texts);
    const text = control.kind === "verdict" ? undefined : texts.get(name);
    const shown = control.kind === "string" ? text : text?.replace(/^true$/, "Yes").replace(/^false$/, "No");
    return shown ? [html`<dt>${label}</dt><dd dir="auto">${clipped(shown)}</dd>`] : [];
  });
}

/** Says which answer was recorded. `posted` is whether the reader has just sent that one, another, or none. */
export function answeredPage(answer: RecordedAnswer, fields: FormField[], posted: "own" | "other" | "none"): Html {
  const { at, byLink, payload } = answer;
  const verdict = verdictIn(payload);
  // What came another way may hold more than whoever has the link is meant to see.
  const rows = [
    ...(verdict === undefined ? [] : [html`<dt>Decision</dt><dd><b>${verdict ? "Approved" : "Rejected"}</b></dd>`]),
    ...(byLink ? filledRows(fields, textsOf(fields, payload)) : []),
  ];
  const how = byLink ? "This request was answered through this link." : "This request was answered another way.";
  const notice: Notice =
    posted === "own"
      ? { icon: "done", title: "Thank you", text: "Your answer has been recorded. You can close this page." }
      : {
          icon: "stop",
          title: "Already answered",
          text: posted === "other" ? `${how} Only the first answer counts, so yours was not recorded.` : how,
        };
  const details = rows.length > 0 ? html`<h2>The recorded answer</h2><dl>${rows}</dl>` : undefined;
  return noticePage(notice, details, html`<footer>Answered on ${timeView(at)}</footer>`);
}
