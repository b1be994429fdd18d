import { ENV, type Json, type JsonObject, ownField } from "@signalbox/model";
import { envReadBy } from "@signalbox/nodes";
import { calendarsInPlay } from "../in-memory/calendars.ts";
import { filesInPlay, type Subject } from "../in-memory/subject.ts";
import { type Samples, withSamples } from "../unknown/samples.ts";
import { symbol } from "../unknown/symbols.ts";
import type { Scenario } from "./scenario.ts";

/** The environment values of a new test, which carries its own: those chosen for its path, else the server's, else samples. */
export function envOfTest(subject: Subject, samples: Samples = {}, chosen: JsonObject = {}): { env?: JsonObject } {
  const names = new Set([...filesInPlay(subject).values()].flatMap((file) => envReadBy(file, subject.registry)));
  const values = [...names].map((name): [string, Json] => {
    const unknown = symbol(`${ENV}.${name}`);
    return [name, ownField(chosen, unknown) ?? ownField(subject.env, name) ?? withSamples(unknown, samples, chosen)];
  });
  return values.length > 0 ? { env: Object.fromEntries(values) } : {};
}

/** The calendars of a new test. Working time depends on when it is counted from, so a test of a run starts as that did. */
export function calendarsOfTest(subject: Subject, startsAt?: string): Pick<Scenario, "calendars" | "startsAt"> {
  const calendars = calendarsInPlay(subject);
  return Object.keys(calendars).length > 0 ? { calendars, ...(startsAt && { startsAt }) } : {};
}
