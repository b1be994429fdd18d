import { hash, randomUUID } from "node:crypto";
import type { PublishedForm } from "@signalbox/engine";
import { type Declarations, Fault, type JsonObject, payloadFault, personActor } from "@signalbox/model";
import { formFieldsOf, postedFiles, postedTexts, readFilling } from "@signalbox/model/form";
import type { Context, Hono } from "hono";
import { html } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Gate } from "../access/gate.ts";
import { refuseStrangerIfBusy } from "../http/admission.ts";
import { isFormType, readForm } from "../http/form.ts";
import type { Caller, Env } from "../http/handler.ts";
import { toFault } from "../http/problem.ts";
import { bodyOf, forPeople, ownPages } from "../links/own-pages.ts";
import type { Services } from "../services.ts";
import { formPage, requestPage, SHOWING, signInFirstPage } from "./pages.ts";
import { Requests } from "./requests.ts";

const signInPath = ({ path }: PublishedForm) => `/sign-in?next=/forms/${path}`;

/** What was posted to a form, read as its parameters. */
function submissionOf({ params }: PublishedForm, { models }: Declarations, posted: JsonObject = {}) {
  const [fields, texts] = [formFieldsOf(params, models, { asksVerdict: false }), postedTexts(posted)];
  const { payload, errors } = readFilling(fields, texts, postedFiles(fields, posted));
  const fault = errors.size > 0 ? "check the marked fields." : payloadFault(params, payload, models);
  return { fields, filling: { texts, errors }, payload, fault };
}

/** `/forms/<path>`: the page of a Form node, and what is sent from it. */
export function formRoutes(services: Services, gate: Gate): Hono<Env> {
  const { engine, log } = services;
  const requests = new Requests(services);

  async function visit(c: Context<Env>) {
    const catalog = await engine.catalog();
    const form = catalog.form(c.req.param("path") ?? "");
    if (!form) throw new Fault("not-found", "There is no form at this address. It may have been closed.", 404);
    const caller: Caller | undefined = await gate.identify(c.env).catch((error) => {
      if (error instanceof Fault && (error.status === 401 || form.access === "anyone")) return undefined;
      throw error;
    });
    const sender = caller?.account?.email;
    const needsSignIn = form.access === "signed-in" && sender === undefined;
    return { catalog, form, caller, sender, needsSignIn };
  }

  async function show(c: Context<Env>): Promise<Response> {
    const { catalog, form, caller, sender, needsSignIn } = await visit(c);
    // A link from another site comes without the cookie. The sign-in page sends whoever has one straight back.
    if (needsSignIn && !caller) return c.redirect(signInPath(form), 302);
    if (needsSignIn && !caller?.scopes.includes("read"))
      throw new Fault("forbidden", "This form is for people who are signed in, and not for a token.", 403);
    const { fields } = submissionOf(form, catalog);
    const alert = needsSignIn
      ? html`A token cannot send this form. <a href="${signInPath(form)}">Sign in as a person</a> first.`
      : undefined;
    return c.html(
      formPage(form, { id: randomUUID(), fields, filling: { texts: new Map(), errors: new Map() }, sender, alert }),
    );
  }

  async function submit(c: Context<Env>): Promise<Response> {
    const { catalog, form, sender, needsSignIn } = await visit(c);
    if (needsSignIn) return c.html(signInFirstPage(signInPath(form)), 401);
    const contentType = c.req.header("content-type") ?? "";
    if (!isFormType(contentType)) throw new Fault("unsupported-media-type", "This address takes a posted form.", 415);
    const posted = await readForm(await bodyOf(c), contentType);
    const { fields, filling, payload, fault } = submissionOf(form, catalog, posted);
    const showing = filling.texts.get(SHOWING);
    const again = (status: number, why: string) => {
      const alert = `Your request has not been sent: ${why}`;
      return c.html(
        formPage(form, { id: showing ?? randomUUID(), fields, filling, sender, alert }),
        status as ContentfulStatusCode,
      );
    };
    if (fault) return again(422, fault);
    try {
      refuseStrangerIfBusy(services);
      const { pipeline, version, node, path, title } = form;
      const { runId, status } = await engine.startRun({
        pipeline,
        by: sender === undefined ? { kind: "form", name: path } : personActor(sender),
        trigger: { node, version, outputs: { payload, by: sender ?? null } },
        form: { title, sender },
        // A second click sends the same again. What is changed and sent after going back is another request.
        idempotencyKey: showing && `form ${hash("sha256", JSON.stringify([path, showing, sender, payload]))}`,
      });
      if (status !== "blocked" && status !== "rejected") return c.redirect(requests.pathOf(runId), 303);
      return again(503, "this form is not taking requests right now. Try again later.");
    } catch (error) {
      const { status, message } = toFault(error, log);
      return again(status, message);
    }
  }

  return ownPages()
    .get("/:path{.+}", (c) => forPeople(c, () => show(c)))
    .post("/:path{.+}", (c) => forPeople(c, () => submit(c)));
}

/** `/requests/<token>`: where a form's sender follows the request. */
export function requestRoutes(services: Services): Hono<Env> {
  const requests = new Requests(services);
  return ownPages().get("/:token", (c) =>
    forPeople(c, async () => {
      const found = await requests.at(c.req.param("token"));
      const unknown = new Fault("not-found", "There is no such request. Old requests are deleted after a time.", 404);
      if (!found) throw services.guesses.refuse(c.env) ?? unknown;
      const { status, endedAt } = found.request;
      if (endedAt === null) c.header("refresh", status === "running" ? "3" : "60");
      return c.html(requestPage(found.request, found.hasAccount));
    }),
  );
}
