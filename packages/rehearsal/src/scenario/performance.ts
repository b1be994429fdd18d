import { Fault, ownField, type PipelineNode, toMilliseconds } from "@signalbox/model";
import type { Cast } from "../stage/cast.ts";
import { definitionOf } from "../stage/outline.ts";
import { type Placed, Stage } from "../stage/stage.ts";
import type { Action } from "../stage/steps.ts";
import { overriding } from "./overrides.ts";
import type { Scenario } from "./scenario.ts";

/** The most timers and mocked calls that one step may set off. */
const MOST_EVENTS = 100_000;

/** The same numbers every time, so that a test that passes once always does. */
function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % (2 ** 31 - 1);
    return state / 2 ** 31;
  };
}

/** A mock or an assumption that could never apply would let a test pass for the wrong reason. */
function requireNodes(stage: Stage, byName: object = {}, unfit: string, fits: (node: PipelineNode) => boolean): void {
  for (const name of Object.keys(byName)) {
    const named = [...stage.outlines].flatMap(([pipeline, { file }]) =>
      file.nodes.filter(({ id }) => stage.nameOf(pipeline, id) === name),
    );
    if (named.length === 0) throw new Fault("unknown-node", `The test names "${name}", but there is no such node.`);
    if (!named.some(fits)) throw new Fault("unknown-node", `The node "${name}" ${unfit}.`);
  }
}

/** A scenario under way: a stage whose clock stops at every deadline, and whose mocked calls end at once. */
export class Performance {
  private constructor(
    readonly stage: Stage,
    private readonly mocks: Scenario["mocks"],
  ) {}

  static async begin(cast: Cast, { alone, assume, mocks }: Omit<Scenario, "name" | "steps">): Promise<Performance> {
    const options = {
      adaptNode: overriding(cast.file, { assume, mocks }),
      random: seededRandom(),
      link: "https://signalbox.example/link",
    };
    const stage = await Stage.open(alone ? { ...cast, others: undefined } : cast, options);
    const isOwn = (node: PipelineNode) => cast.file.nodes.includes(node);
    requireNodes(
      stage,
      mocks,
      "makes no outside call",
      (node) => definitionOf(node).callsOutside === true || (node.type === "emit-signal" && isOwn(node)),
    );
    requireNodes(
      stage,
      assume,
      "is not an If or a Switch of the tested pipeline",
      (node) => ["if", "switch"].includes(node.type) && isOwn(node),
    );
    return new Performance(stage, mocks);
  }

  async perform(action: Action): Promise<void> {
    const { engine, store } = this.stage;
    const until = store.now + (action.advance ? toMilliseconds(action.advance) : 0);
    await this.stage.perform(action);
    for (let events = 0; events < MOST_EVENTS; events++) {
      const mocked = this.stage.calls().find((call) => this.mockFor(call));
      if (mocked) await this.stage.resolve(mocked, this.mockFor(mocked) ?? {});
      else if (store.now === until) return;
      else store.now = Math.min(until, store.now + ((await store.nextDueIn([])) ?? Number.POSITIVE_INFINITY));
      await engine.tick();
    }
    throw new Fault("endless", `It sets off more than ${MOST_EVENTS} timers and calls. Does a cycle have no way out?`);
  }

  private mockFor({ name }: Placed) {
    return ownField(this.mocks, name);
  }
}
