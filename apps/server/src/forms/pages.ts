import type { FormRequest } from "@signalbox/model/api";
import type { Filling, FormField } from "@signalbox/model/form";
import { REQUEST_STATES } from "@signalbox/model/form";
import type { HostedForm } from "@signalbox/nodes";
import { html } from "hono/html";
import { formView, type Html } from "../links/form-view.ts";
import { markdownView } from "../links/markdown.ts";
import { noticePage, page, timeView } from "../links/pages.ts";

/** Tells one showing of a form from another. No field's name begins with a dot. */
export const SHOWING = ".showing";

interface Showing {
  id: string;
  fields: FormField[];
  filling: Filling;
  /** The address of whoever is signed in. */
  sender?: string;
  alert?: Html | string;
}

export async function formPage({ title, message }: HostedForm, { id, fields, filling, sender, alert }: Showing) {
  const content = html`<h1 dir="auto">${title}</h1>
${message && (await markdownView(message))}
${alert && html`<p class="error" role="alert">${alert}</p>`}
${formView(fields, filling, html`<input type="hidden" name="${SHOWING}" value="${id}">`)}`;
  return page(
    title,
    content,
    sender ? html`<footer>Signed in as ${sender} · <a href="/forms">All forms</a></footer>` : undefined,
  );
}

/** Reloading it posts the form again, so a sign-in that ran out costs nothing that was typed. */
export function signInFirstPage(signInPath: string): Html {
  const text = "Your request has not been sent. Sign in as a person, then come back to this page and reload it.";
  const link = html`<footer><a href="${signInPath}" target="_blank">Sign in, in a new tab</a></footer>`;
  return noticePage({ icon: "stop", title: "Sign in first", text }, undefined, link);
}

/** Whoever has its address can read it, so it shows nothing that went through the run. */
export function requestPage({ title, status, sentAt, endedAt }: FormRequest, hasAccount: boolean): Html {
  const { label, text } = REQUEST_STATES[status];
  const icon = endedAt === null ? "late" : status === "completed" ? "done" : "stop";
  const details = html`<h2>Your request</h2>
<dl><dt>Form</dt><dd dir="auto">${title}</dd><dt>Sent</dt><dd>${timeView(sentAt)}</dd>${endedAt && html`<dt>Ended</dt><dd>${timeView(endedAt)}</dd>`}</dl>`;
  const footer = hasAccount
    ? html`<a href="/forms">All your requests</a>`
    : "Keep this page's address to look again later.";
  return noticePage({ icon, title: label, text }, details, html`<footer>${footer}</footer>`);
}
