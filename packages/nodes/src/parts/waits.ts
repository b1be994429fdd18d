// What the four waits have in common.

import { type Duration, type Json, type JsonObject, toKey, workingDurationSchema } from "@signalbox/model";
import { endOf } from "@signalbox/model/calendar";
import { z } from "zod";
import type { Arrival, Next, Resumption, Subscription } from "../decision.ts";
import type { ExecutionPin, Fields, StepContext, SummaryPart } from "../definition.ts";
import { ERROR, OUT } from "./pins.ts";
import { lasting } from "./summary.ts";

export const WAIT_SHAPE = { timeout: workingDurationSchema, continueOnTimeout: z.boolean().optional() };

export const WAIT_FIELDS: Fields = {
  timeout: {
    label: "Timeout",
    control: { kind: "duration", working: true },
    help: "How long to wait before giving up.",
  },
  continueOnTimeout: {
    label: "Continue on timeout",
    control: { kind: "boolean" },
    help: "Says that the steps after Out may also run when nothing came in time.",
    fallback: false,
    literal: true,
    advanced: true,
  },
};

export const WAIT_PINS: ExecutionPin[] = [
  OUT,
  { name: "timeout", label: "Timeout" },
  { name: "waiting", label: "Waiting" },
  ERROR,
];

export const INITIAL_TIMEOUT = { value: 1, unit: "days" };

export const deadlineAfter = (duration: Duration, { now, calendars }: StepContext): number =>
  endOf(duration, now, calendars);

export const subscribe = (signal: string, key: Json | undefined): Subscription => ({
  signal,
  key: key === undefined ? null : toKey(key),
});

/** Narrows a resumption to the kind that follows the node's own decision. */
export function resumed<From extends Resumption["from"]>(resumption: Resumption, from: From) {
  if (resumption.from !== from)
    throw new Error(`A node that decided on "${from}" was resumed from "${resumption.from}".`);
  return resumption as Extract<Resumption, { from: From }>;
}

export const payloadOf = (arrival: Arrival | undefined): Json =>
  arrival && "payload" in arrival ? arrival.payload : {};

export const timeOut = (outputs: JsonObject): Next => ({
  do: "next",
  pin: "timeout",
  orOut: true,
  outputs: { ...outputs, payload: {}, timedOut: true },
});

export const aboutTimeout = ({ timeout }: JsonObject): SummaryPart[] =>
  timeout === undefined ? [] : [" · ", ...lasting(timeout)];
