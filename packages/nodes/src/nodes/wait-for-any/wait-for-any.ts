import { type Declarations, isJsonObject, type JsonObject, jsonSchema, nameSchema, type Param } from "@signalbox/model";
import { z } from "zod";
import { type DataPin, defineNode, type Mistake } from "../../definition.ts";
import { KEY_FIELD, SIGNAL_FIELD } from "../../parts/fields.ts";
import {
  ANY,
  BOOLEAN,
  KEY,
  objectOf,
  outputPins,
  paramsOf,
  payloadPins,
  TEXT,
  withFurtherFields,
} from "../../parts/pins.ts";
import { listed } from "../../parts/summary.ts";
import {
  aboutTimeout,
  deadlineAfter,
  INITIAL_TIMEOUT,
  payloadOf,
  resumed,
  subscribe,
  timeOut,
  WAIT_FIELDS,
  WAIT_PINS,
  WAIT_SHAPE,
} from "../../parts/waits.ts";
import { pinNameMistakes, pinNames, rowsOf, signalUse, textOf } from "../../parts/written.ts";

const branchSchema = z.strictObject({
  name: nameSchema,
  signal: nameSchema.optional(),
  key: jsonSchema.optional(),
  run: nameSchema.optional(),
});

const RUN_ERROR = withFurtherFields(objectOf({ code: TEXT, message: TEXT, node: TEXT }));
const FIXED_PINS = WAIT_PINS.map((pin) => pin.name);
const onSignal = ({ signal, key }: JsonObject) => signal !== undefined || key !== undefined;
const showsSignal = (branch: JsonObject) => onSignal(branch) || branch.run === undefined;

function branchMistakes(branch: JsonObject, index: number): Mistake[] {
  const subject = `Branch ${textOf(branch.name) ? `"${branch.name}"` : index + 1}`;
  if (branch.run !== undefined && onSignal(branch)) {
    return [{ field: `branches.${index}.run`, message: `${subject} can wait for a Signal or for a Run, not both.` }];
  }
  if (branch.run !== undefined || branch.signal !== undefined) return [];
  return [{ field: `branches.${index}.signal`, message: `${subject} needs a Signal or a Run to wait for.` }];
}

/** The parameters of every branch's signal. One on whose type they disagree may be anything. */
function possibleParams(written: JsonObject, declarations: Declarations): Param[] {
  const params = new Map<string, Param>();
  for (const param of rowsOf(written.branches).flatMap(({ signal }) => paramsOf(signal, declarations))) {
    const known = params.get(param.name) ?? param;
    const agrees = known.type === param.type && !known.list === !param.list;
    params.set(param.name, agrees ? param : { name: param.name, type: "any" });
  }
  return [...params.values()];
}

function possiblePayloadPins(written: JsonObject, declarations: Declarations): DataPin[] {
  const [whole, ...parts] = payloadPins(possibleParams(written, declarations), declarations) as [DataPin, ...DataPin[]];
  // A signal that declares nothing may bring anything.
  const isOpen = rowsOf(written.branches).some(({ signal }) => signal && paramsOf(signal, declarations).length === 0);
  return [isOpen && parts.length > 0 ? { ...whole, type: withFurtherFields(whole.type) } : whole, ...parts];
}

export const waitForAny = defineNode({
  type: "wait-for-any",
  title: "Wait for Any",
  family: "signal",
  icon: "trophy",
  help: "Parks the run until the first of several signals comes or runs ends, and leaves on the winner's pin.",
  initial: { id: "race", config: { branches: [{ name: "first" }, { name: "second" }], timeout: INITIAL_TIMEOUT } },
  schema: z.strictObject({ branches: z.array(branchSchema).min(1), ...WAIT_SHAPE }),
  fields: {
    branches: {
      label: "Branches",
      help: "Each waits for a signal or for a run. The losers take nothing.",
      control: {
        kind: "list",
        addLabel: "Add a branch",
        blank: {},
        fields: {
          name: { label: "Branch name", control: { kind: "text" }, help: "The name of its pin.", literal: true },
          signal: { ...SIGNAL_FIELD, shownIf: showsSignal },
          key: { ...KEY_FIELD, shownIf: showsSignal },
          run: {
            label: "Run",
            control: { kind: "text" },
            help: "Or the id of a run, which wins when it ends, however it ends.",
            shownIf: (branch) => branch.run !== undefined || !onSignal(branch),
          },
        },
      },
    },
    ...WAIT_FIELDS,
  },
  waitsFor: "first",
  takenOnMove: ["branches", "timeout"],
  // What is not written out is an expression, which may give anything.
  awaitsRunById: ({ branches }) =>
    !Array.isArray(branches) || branches.some((one) => !isJsonObject(one) || "run" in one),
  pins: ({ branches }) => [...pinNames(branches, FIXED_PINS).map((name) => ({ name, label: name })), ...WAIT_PINS],
  inputs: ({ branches }) =>
    rowsOf(branches).map((branch, index) => {
      const [field, what, type] = showsSignal(branch) ? ["key", "ID", KEY] : ["run", "run", TEXT];
      return { path: ["branches", String(index), field], label: `${textOf(branch.name) ?? "Branch"} ${what}`, type };
    }),
  outputs: (written, declarations) => [
    ...outputPins({ winner: TEXT }),
    ...possiblePayloadPins(written, declarations),
    ...outputPins({
      signal: objectOf({ id: TEXT, name: TEXT }),
      outcome: objectOf({ status: TEXT, output: ANY, error: RUN_ERROR }),
      timedOut: BOOLEAN,
    }),
  ],
  signals: ({ branches }) => rowsOf(branches).flatMap((branch) => signalUse(branch, "catch")),
  summary(written) {
    const names = rowsOf(written.branches).flatMap((branch) => textOf(branch.signal) ?? textOf(branch.name) ?? []);
    return [
      "Wait for ",
      ...(names.length > 0 ? listed(names, "or") : ["the first of several"]),
      ...aboutTimeout(written),
    ];
  },
  mistakes: (written) => [
    ...pinNameMistakes(written, "branches", FIXED_PINS),
    ...rowsOf(written.branches).flatMap(branchMistakes),
  ],
  run: ({ branches, timeout }, context) => ({
    do: "park",
    subscriptions: branches.map(({ signal = "", key, run }) => (run === undefined ? subscribe(signal, key) : { run })),
    rule: "first",
    deadline: deadlineAfter(timeout, context),
    catching: true,
  }),
  resume({ branches }, resumption) {
    const { timedOut, arrivals } = resumed(resumption, "park");
    const index = arrivals.findIndex(Boolean);
    const arrival = arrivals[index];
    const winner = branches[index]?.name;
    if (timedOut || !arrival || winner === undefined)
      return timeOut({ winner: "timeout", signal: null, outcome: null });
    const signal = "signal" in arrival ? { id: arrival.id, name: arrival.signal } : null;
    const outcome =
      "run" in arrival
        ? { status: arrival.status, output: arrival.output, error: arrival.error && { ...arrival.error } }
        : null;
    return {
      do: "next",
      pin: winner,
      orOut: true,
      outputs: { winner, payload: payloadOf(arrival), signal, outcome, timedOut },
    };
  },
});
