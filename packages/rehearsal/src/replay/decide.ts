/* What a node decided in the run, and what it would decide in the draft. */

import type { CompiledNode } from "@signalbox/engine";
import { analyzeTemplate, compileValue, type Scope } from "@signalbox/expressions";
import { Fault, isJsonObject, isSameJson, type Json, type JsonObject, ownField } from "@signalbox/model";
import type { Calendars } from "@signalbox/model/calendar";
import type { StepContext } from "@signalbox/nodes";
import { checkedConfig, type Decision, evaluateWithEnv, readsEnv } from "@signalbox/nodes";
import type { Memory, Moment } from "./memory.ts";
import type { Pair, Pairing } from "./pairing.ts";
import { unknownAt } from "./verdict.ts";

export interface Decided {
  config?: JsonObject;
  decision: Decision | Fault;
}

export function orFault<Result>(work: () => Result): Result | Fault {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof Fault) return thrown;
    throw thrown;
  }
}

/** The journal has no input for a step whose expressions failed. */
const NOT_EVALUATED = new Fault("invalid-expression", "Its expressions could not be evaluated.");

export function decideOn(
  { definition, withheld }: CompiledNode,
  input: JsonObject | Fault | undefined,
  context: StepContext,
) {
  const decided: Decided = { decision: input instanceof Fault ? input : NOT_EVALUATED };
  if (input === undefined || input instanceof Fault) return decided;
  decided.decision = orFault(() => {
    decided.config = withheld ? input : checkedConfig(definition, input);
    return definition.run?.(decided.config, context) ?? { do: "next" };
  });
  return decided;
}

/** The same node as it was written in the run's version, and what that gave. */
interface Precedent {
  written: Json | undefined;
  gave: Json | undefined;
}

const partOf = (value: Json | undefined, key: string) =>
  typeof value === "object" && value !== null ? ownField(value as JsonObject, key) : undefined;

export class Evaluator {
  constructor(
    private readonly memory: Memory,
    private readonly pairing: () => Pairing,
    private readonly env: JsonObject,
    private readonly calendars: Calendars | undefined,
  ) {}

  contextAt(now: number): StepContext {
    return { now, calendars: this.calendars };
  }

  /** What the draft's node would be given where the run's node was given `recorded`. */
  inputOf({ old, draft, untouched }: Pair, recorded: JsonObject | undefined, moment: Moment) {
    const { memory } = this;
    if (untouched && memory.shiftedBy === undefined && !memory.differsAt(draft.paths)) return recorded;
    return this.evaluate(draft, moment, { written: this.pairing().old.configOf(old.id), gave: recorded });
  }

  evaluate(node: CompiledNode, moment: Moment, precedent?: Precedent): JsonObject | Fault {
    const input = this.watched(node, moment, (scope) => node.config.evaluate(scope));
    if (input.value instanceof Fault && !input.drewRandom) return input.value;
    if (input.value instanceof Fault) throw this.unrecordedRandom(node);
    const written = this.pairing().draft.configOf(node.id);
    const value = input.drewRandom
      ? this.withRecordedDraws(node, moment, written, input.value, precedent)
      : input.value;
    return { ...(value as JsonObject), ...node.withheld?.written };
  }

  /** A For Each's `result` for one iteration. */
  resultOf({ old, draft, untouched }: Pair, moment: Moment, recorded: Json | undefined): Json | Fault {
    if (untouched && recorded !== undefined && !this.memory.differsAt(draft.deferredPaths)) return recorded;
    const { value, drewRandom } = this.watched(draft, moment, (scope) => draft.config.deferred.result?.evaluate(scope));
    if (!drewRandom || value instanceof Fault) return value ?? null;
    const { old: before, draft: after } = this.pairing();
    const precedent = { written: before.configOf(old.id).result, gave: recorded };
    return this.withRecordedDraws(draft, moment, after.configOf(draft.id).result, value ?? null, precedent);
  }

  private watched<Value>(node: CompiledNode, moment: Moment, work: (scope: Scope) => Value) {
    const { shiftedBy } = this.memory;
    if (moment.frame.isGuessed && node.paths.length + node.deferredPaths.length > 0)
      throw unknownAt(node.id, "It has changed, and the journal does not have all the data that it reads here.");
    const scope = Object.assign(this.memory.scopeAt(moment), { calendars: this.calendars });
    const roots = [...node.paths, ...node.deferredPaths].map(([root]) => String(root));
    const hasEnv = readsEnv(roots, this.pairing().draft.nodes);
    const value = orFault(() => (hasEnv ? evaluateWithEnv({ evaluate: work }, scope, this.env) : work(scope)));
    if (scope.readClock && shiftedBy !== undefined)
      throw unknownAt(node.id, `It reads the time, which is another now that "${shiftedBy}" has changed.`);
    return { value, drewRandom: scope.drewRandom };
  }

  /** The journal keeps no draw, only what each expression made of it. That holds while the expression and its data do. */
  private withRecordedDraws(
    node: CompiledNode,
    moment: Moment,
    written: Json | undefined,
    value: Json,
    was?: Precedent,
  ): Json {
    if (typeof written === "string") {
      const names = new Set(this.pairing().draft.nodes.keys());
      if (!this.watched(node, moment, (scope) => compileValue(written, { names }).evaluate(scope)).drewRandom)
        return value;
      const paths = analyzeTemplate(written, { names }).references.map(({ path }) => path);
      if (was?.gave !== undefined && isSameJson(written, was.written) && !this.memory.differsAt(paths)) return was.gave;
      throw this.unrecordedRandom(node);
    }
    const part = (inner: Json, key: string) =>
      this.withRecordedDraws(node, moment, partOf(written, key), inner, {
        written: partOf(was?.written, key),
        gave: partOf(was?.gave, key),
      });
    if (Array.isArray(value)) return value.map((inner, index) => part(inner, String(index)));
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, part(inner, key)]));
  }

  private unrecordedRandom({ id }: CompiledNode) {
    return unknownAt(id, "It draws a random value that the run did not draw.");
  }
}
