import { html } from "hono/html";
import { markdownView } from "../links/markdown.ts";

export interface Letter {
  to: string;
  subject: string;
  text: string;
  html?: string;
}

/** What the engine knows of a task as its mail is sent. */
export interface TaskNotice {
  to: string;
  person: string;
  title: string;
  message: string;
  url: string;
  reminder: number;
  deadline?: number;
  guest?: boolean;
  handedFrom?: string;
}

const LONGEST_SUBJECT = 200;

export async function taskLetter(notice: TaskNotice): Promise<Letter> {
  const { to, person, title, message, url, reminder, deadline, guest, handedFrom } = notice;
  const notes = [
    to !== person
      ? `You are the deputy of ${person}, who is away.`
      : handedFrom && `This task came from ${handedFrom}.`,
    deadline && `It is open until ${new Date(deadline).toUTCString().replace(/:\d\d GMT$/, "")} UTC.`,
    guest && to === person && "The link is yours alone, so do not forward this email.",
  ]
    .filter(Boolean)
    .join(" ");
  const page = html`<h2>${title}</h2>${await markdownView(message)}
<p><a href="${url}"><b>Approve or reject</b></a></p><p>${notes}</p>`;
  return {
    to,
    subject: `${reminder > 0 ? "Reminder: " : ""}${title.slice(0, LONGEST_SUBJECT)}`,
    text: [title, message, `Approve or reject: ${url}`, notes].filter(Boolean).join("\n\n"),
    html: String(page),
  };
}
