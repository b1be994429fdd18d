import { Fault, givenDecisionSchema, type JsonObject, type TaskDetail, VERDICT } from "@signalbox/model";
import { checkShape } from "@signalbox/model/file";
import { decisionFormOf, decisionIn, postedFiles, postedTexts } from "@signalbox/model/form";
import type { Context } from "hono";
import { html } from "hono/html";
import { refuseStrangerIfBusy } from "../http/admission.ts";
import { parseBody } from "../http/body.ts";
import type { Env } from "../http/handler.ts";
import { formView } from "../links/form-view.ts";
import { markdownView } from "../links/markdown.ts";
import { bodyOf } from "../links/own-pages.ts";
import { answeredPage, NOTICES, noticePage, page, timeView } from "../links/pages.ts";
import type { Services } from "../services.ts";
import { TaskReader } from "./task-reader.ts";

const ON_HOLD = {
  icon: "late",
  title: "This request is on hold",
  text: "Something went wrong with it. This link works again once that has been put right.",
} as const;

const formOf = ({ fields, models }: TaskDetail) => decisionFormOf(fields, new Map(Object.entries(models)));

/** Says what was recorded. Whoever posts that very verdict, as a double tap does, is thanked. */
function closedPage(c: Context<Env>, task: TaskDetail, posted?: JsonObject) {
  const { decision, status, outcome } = task;
  if (!decision) {
    return c.html(
      noticePage(status === "on-hold" ? ON_HOLD : NOTICES[outcome === "timeout" ? "expired" : "closed"]),
      410,
    );
  }
  const { at, approved, comment, via } = decision;
  const isOwn = posted?.[VERDICT] === String(approved);
  const answer = { at, byLink: via === "link", payload: { approved, ...(comment !== null && { comment }) } };
  return c.html(answeredPage(answer, formOf(task), isOwn ? "own" : posted ? "other" : "none"), isOwn ? 200 : 410);
}

/** What a guest's personal link leads to. A GET never decides, since mail scanners follow links. */
export function guestPages(services: Services) {
  const { engine } = services;
  const tasks = new TaskReader(services);

  async function read(taskId: string): Promise<TaskDetail> {
    const found = await tasks.find(taskId);
    if (!found?.task.guest) throw new Fault("not-found", "This request no longer exists.", 404);
    return tasks.detail(found);
  }

  return {
    async page(c: Context<Env>, taskId: string, posted?: JsonObject): Promise<Response> {
      const task = await read(taskId);
      if (task.status !== "open") return closedPage(c, task, posted);
      const [fields, texts] = [formOf(task), postedTexts(posted ?? {})];
      const { given, errors } = posted
        ? decisionIn(fields, texts, postedFiles(fields, posted))
        : { errors: new Map<string, string>() };
      let alert = errors.size > 0 ? "Check the marked fields." : undefined;
      if (given) {
        refuseStrangerIfBusy(services);
        try {
          await engine.decide(taskId, checkShape(givenDecisionSchema, given, "The form"), { guest: true });
          return closedPage(c, await read(taskId), posted);
        } catch (error) {
          if (!(error instanceof Fault) || ![400, 422].includes(error.status)) throw error;
          alert = error.message;
        }
      }
      const content = html`<h1 dir="auto">${task.title}</h1>
<p>You decide as ${task.person}. This link is yours alone, so do not pass it on.</p>
${await markdownView(task.message)}
${alert && html`<p class="error" role="alert">Your decision has not been sent. ${alert}</p>`}
${formView(fields, { texts, errors })}`;
      const footer = html`<footer>Open until ${timeView(task.deadline as string)}</footer>`;
      return c.html(page(task.title, content, footer), alert ? 422 : 200);
    },

    async replyToProgram(c: Context<Env>, taskId: string): Promise<Response> {
      const given = checkShape(givenDecisionSchema, await parseBody(await bodyOf(c)), "The body");
      refuseStrangerIfBusy(services);
      return c.json(await engine.decide(taskId, given, { guest: true }));
    },
  };
}
