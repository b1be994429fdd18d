import { ENV, type Json, type JsonObject, ownField } from "@signalbox/model";
import { envReadBy } from "@signalbox/nodes";
import { filesInPlay, type Subject } from "../in-memory/subject.ts";
import { type Samples, withSamples } from "../unknown/samples.ts";
import { symbol } from "../unknown/symbols.ts";

/** The environment values of a new test, which carries its own: those chosen for its path, else the server's, else samples. */
export function envOfTest(subject: Subject, samples: Samples = {}, chosen: JsonObject = {}): { env?: JsonObject } {
  const names = new Set([...filesInPlay(subject).values()].flatMap((file) => envReadBy(file, subject.registry)));
  const values = [...names].map((name): [string, Json] => {
    const unknown = symbol(`${ENV}.${name}`);
    return [name, ownField(chosen, unknown) ?? ownField(subject.env, name) ?? withSamples(unknown, samples, chosen)];
  });
  return values.length > 0 ? { env: Object.fromEntries(values) } : {};
}
