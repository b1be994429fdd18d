import { Fault, type Json, type JsonObject, payloadFault } from "@signalbox/model";
import { asText } from "@signalbox/nodes";
import { type Context, Hono } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { refuseIfBusy } from "../http/admission.ts";
import { parseBody, readBody } from "../http/body.ts";
import { isFormType, readForm } from "../http/form.ts";
import type { Env } from "../http/handler.ts";
import type { Services } from "../services.ts";
import { endingOf } from "./ending.ts";
import { formFieldsOf, labelOf } from "./form-fields.ts";
import { type Filling, payloadOf } from "./form-payload.ts";
import { NOTICES, noticePage, PAGE_HEADERS, questionPage } from "./pages.ts";
import { createLinks } from "./signed-link.ts";

/** `/links/<token>`: the page of one wait, and its answer. */
export function linkRoutes(services: Services): Hono<Env> {
  const { engine, options, secretKey, guesses } = services;
  const links = createLinks({ secretKey, publicUrl: options.publicUrl });

  function waitIdOf(c: Context<Env>): string {
    const waitId = links.waitOf(c.req.param("token") ?? "");
    if (waitId !== undefined) return waitId;
    throw guesses.refuse(c) ?? new Fault("not-found", "The link is not valid. Check that all of it was copied.", 404);
  }

  async function answer(waitId: string, payload: Json): Promise<boolean> {
    refuseIfBusy(services);
    const open = await engine.read.wait(waitId);
    if (!open?.wait.answerWith) return false;
    const given = { signal: open.wait.answerWith, wait: waitId, payload };
    return (await engine.answer(open.runId, given, { kind: "link" })).delivered;
  }

  /** Shows the wait's form or, given what was typed into it, answers the wait. */
  async function page(c: Context<Env>, waitId: string, typed?: JsonObject): Promise<Response> {
    const ended = async () => c.html(noticePage(NOTICES[await endingOf(engine.read, waitId)]), 410);
    const [open, { signals, models }] = await Promise.all([engine.read.wait(waitId), engine.catalog()]);
    if (!open?.wait.answerWith) return ended();
    const params = signals.get(open.wait.answerWith)?.params ?? [];
    const question = {
      title: asText(open.input.title ?? null) || labelOf(open.wait.answerWith),
      message: asText(open.input.message ?? null),
      fields: formFieldsOf(params, models),
      deadline: open.wait.deadline,
    };
    const filling: Filling = { typed: typed ?? {}, errors: new Map() };
    if (!typed) return c.html(questionPage(question, filling));

    // A signal without parameters takes any payload, so another system's form is passed on as it is.
    const payload = params.length > 0 ? payloadOf(question.fields, filling) : typed;
    const fault = filling.errors.size > 0 ? "check the marked fields." : payloadFault(params, payload, models);
    if (fault) return c.html(questionPage(question, filling, `Your answer has not been sent: ${fault}`), 422);
    return (await answer(waitId, payload)) ? c.html(noticePage(NOTICES.thanks)) : ended();
  }

  /** A person gets a page where a program would get a problem. */
  const forPeople = (c: Context<Env>, reply: () => Promise<Response>) =>
    reply().catch((error) => {
      if (!(error instanceof Fault)) throw error;
      const notice = noticePage({ icon: "stop", title: "That did not work", text: error.message });
      return c.html(notice, error.status as ContentfulStatusCode);
    });

  return new Hono<Env>()
    .use((c, next) => {
      for (const [name, value] of Object.entries(PAGE_HEADERS)) c.header(name, value);
      return next();
    })
    .get("/:token", (c) => forPeople(c, async () => page(c, waitIdOf(c))))
    .post("/:token", async (c) => {
      const contentType = c.req.header("content-type") ?? "";
      if (isFormType(contentType)) {
        return forPeople(c, async () => page(c, waitIdOf(c), await readForm(await readBody(c), contentType)));
      }
      return c.json({ delivered: await answer(waitIdOf(c), parseBody(await readBody(c), 0)) });
    });
}
