import { isDeepStrictEqual } from "node:util";
import { isTaskId } from "@signalbox/engine";
import {
  type Declarations,
  Fault,
  type Json,
  type JsonObject,
  paramsNeededFor,
  payloadFault,
  verdictIn,
} from "@signalbox/model";
import { formFieldsOf, labelOf, postedFiles, postedTexts, readFilling } from "@signalbox/model/form";
import { asText } from "@signalbox/nodes";
import type { Context, Hono } from "hono";
import { answerDetails } from "../audit/acts.ts";
import { refuseStrangerIfBusy } from "../http/admission.ts";
import { parseBody } from "../http/body.ts";
import { isFormType, readForm } from "../http/form.ts";
import type { Env } from "../http/handler.ts";
import type { Services } from "../services.ts";
import { guestPages } from "../tasks/guest-page.ts";
import { endingOf } from "./ending.ts";
import { bodyOf, forPeople, pagesWith } from "./own-pages.ts";
import { answeredPage, NOTICES, noticePage, PAGE_HEADERS, questionPage } from "./pages.ts";
import { createLinks } from "./signed-link.ts";

/** A signal's form, and what was posted to it. */
function formOf({ signals, models }: Declarations, signal = "", posted: JsonObject = {}) {
  const params = signals.get(signal)?.params ?? [];
  const [fields, texts] = [formFieldsOf(params, models), postedTexts(params.length > 0 ? posted : {})];
  // A signal without parameters takes any payload, so another system's form is passed on as it is.
  const { payload, errors } = readFilling(fields, texts, params.length > 0 ? postedFiles(fields, posted) : posted);
  const fault =
    errors.size > 0 ? "check the marked fields." : payloadFault(paramsNeededFor(params, payload), payload, models);
  return { fields, filling: { texts, errors }, payload, fault };
}

/** `/links/<token>`: the page of one wait or of a guest's task, and its answer. */
export function linkRoutes(services: Services): Hono<Env> {
  const { engine, options, secretKey, guesses } = services;
  const links = createLinks({ secretKey, publicUrl: options.publicUrl });
  const guests = guestPages(services);

  function waitIdOf(c: Context<Env>): string {
    const waitId = links.waitOf(c.req.param("token") ?? "");
    if (waitId !== undefined) return waitId;
    throw (
      guesses.refuse(c.env) ?? new Fault("not-found", "The link is not valid. Check that all of it was copied.", 404)
    );
  }

  /** The wait, if it is open. A link from after the backup that a server was restored from belongs to no wait. */
  async function openWait(c: Context<Env>, waitId: string) {
    const open = await engine.read.wait(waitId);
    if (open?.wait.answerWith && !open.url?.endsWith(`/${c.req.param("token")}`))
      throw new Fault("not-found", "The link is no longer valid.", 404);
    return open;
  }

  async function answer(c: Context<Env>, waitId: string, payload: Json): Promise<boolean> {
    refuseStrangerIfBusy(services);
    const open = await openWait(c, waitId);
    if (!open?.wait.answerWith) return false;
    const given = { signal: open.wait.answerWith, wait: waitId, payload };
    const by = { kind: "link" } as const;
    const act = { by, action: "answer", target: open.runId, details: answerDetails(given), fields: ["delivered"] };
    return (await engine.recording(act).answer(open.runId, given, by)).delivered;
  }

  /** Says how the wait ended. Whoever posts the very answer that was recorded, as a double tap does, is thanked. */
  async function endedPage(c: Context<Env>, waitId: string, posted?: JsonObject): Promise<Response> {
    const [ending, catalog] = await Promise.all([endingOf(engine.read, waitId), engine.catalog()]);
    if (typeof ending === "string") return c.html(noticePage(NOTICES[ending]), 410);
    const { fields, payload } = formOf(catalog, ending.signal, posted);
    const isOwn = posted !== undefined && ending.byLink && isDeepStrictEqual(payload, ending.payload);
    return c.html(answeredPage(ending, fields, isOwn ? "own" : posted ? "other" : "none"), isOwn ? 200 : 410);
  }

  /** Shows the wait's form or, given what was posted to it, answers the wait. */
  async function page(c: Context<Env>, waitId: string, posted?: JsonObject): Promise<Response> {
    if (isTaskId(waitId)) return guests.page(c, waitId, posted);
    const [open, catalog] = await Promise.all([openWait(c, waitId), engine.catalog()]);
    if (!open?.wait.answerWith) return endedPage(c, waitId, posted);
    const { fields, filling, payload, fault } = formOf(catalog, open.wait.answerWith, posted);
    const question = {
      title: asText(open.input.title ?? null) || labelOf(open.wait.answerWith),
      message: asText(open.input.message ?? null),
      fields,
      deadline: open.wait.deadline,
    };
    if (!posted) return c.html(questionPage(question, { ...filling, errors: new Map() }));
    if (fault) return c.html(questionPage(question, filling, `Your answer has not been sent: ${fault}`), 422);
    if (!(await answer(c, waitId, payload))) return endedPage(c, waitId, posted);
    return c.html(answeredPage({ at: new Date().toISOString(), byLink: true, payload }, fields, "own"));
  }

  async function replyToProgram(c: Context<Env>, waitId: string): Promise<Response> {
    if (isTaskId(waitId)) return guests.replyToProgram(c, waitId);
    if (await answer(c, waitId, await parseBody(await bodyOf(c), 0))) return c.json({ delivered: true });
    const ending = await endingOf(engine.read, waitId);
    return c.json({ delivered: false, approved: typeof ending === "string" ? undefined : verdictIn(ending.payload) });
  }

  return pagesWith(PAGE_HEADERS)
    .get("/:token", (c) => forPeople(c, async () => page(c, waitIdOf(c))))
    .post("/:token", async (c) => {
      const contentType = c.req.header("content-type") ?? "";
      if (!isFormType(contentType)) return replyToProgram(c, waitIdOf(c));
      return forPeople(c, async () => page(c, waitIdOf(c), await readForm(await bodyOf(c), contentType)));
    });
}
