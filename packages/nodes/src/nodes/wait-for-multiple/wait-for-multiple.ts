import { hasExpression } from "@signalbox/expressions";
import {
  type Declarations,
  Fault,
  type JsonObject,
  jsonSchema,
  nameSchema,
  payloadType,
  setField,
  toKey,
} from "@signalbox/model";
import { z } from "zod";
import { type DataPin, defineNode, type Mistake } from "../../definition.ts";
import { KEY_FIELD, SIGNAL_FIELD } from "../../parts/fields.ts";
import {
  ANY,
  BOOLEAN,
  dataPin,
  KEY,
  listOf,
  mapOf,
  objectOf,
  outputPins,
  paramPins,
  paramsOf,
  TEXT,
  withFurtherFields,
} from "../../parts/pins.ts";
import { listSchema, textSchema } from "../../parts/schemas.ts";
import { brief, listed, named } from "../../parts/summary.ts";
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
import { rowsOf, signalUse, textOf } from "../../parts/written.ts";

const schema = z.strictObject({
  signals: z
    .array(z.strictObject({ signal: nameSchema, key: jsonSchema.optional(), as: textSchema.optional() }))
    .optional(),
  signal: nameSchema.optional(),
  keys: listSchema.optional(),
  ...WAIT_SHAPE,
});
type Config = z.infer<typeof schema>;

const byKeys = ({ signal, keys }: JsonObject) => signal !== undefined || keys !== undefined;
const hasRows = ({ signals }: JsonObject) => rowsOf(signals).length > 0;
const showsKeys = (written: JsonObject) => byKeys(written) || !hasRows(written);
const labelOf = (row: JsonObject) => textOf(row.as) ?? textOf(row.signal);
const clash = (label: string) => `Two signals have the label "${label}". Give one of them a Label of its own.`;

/** One label for each subscription, in order. */
const labelsOf = ({ signals = [], signal, keys = [] }: Config): string[] =>
  signal === undefined ? signals.map((entry) => entry.as ?? entry.signal) : [...new Set(keys.map(toKey))];

function repeatedAt(labels: (string | undefined)[]): number {
  const seen = new Set<string>();
  return labels.findIndex((label) => label !== undefined && seen.size === seen.add(label).size);
}

function mistakes(written: JsonObject): Mistake[] {
  if (byKeys(written)) {
    if (hasRows(written)) return [{ field: "signals", message: "Use either Signals, or one Signal with Signal IDs." }];
    if (written.signal === undefined) return [{ field: "signal", message: "Choose the Signal to wait for." }];
    return written.keys === undefined ? [{ field: "keys", message: "Give the list of Signal IDs to wait for." }] : [];
  }
  if (written.signals === undefined) {
    return [
      { field: "signals", message: "Add the signals to wait for, or choose one Signal and a list of Signal IDs." },
    ];
  }
  const labels = rowsOf(written.signals).map(labelOf);
  const index = repeatedAt(labels);
  return index < 0 ? [] : [{ field: `signals.${index}.as`, message: clash(labels[index] ?? "") }];
}

/** The typed pins lead into `arrived`, which holds what came on the Timeout pin too. */
function gatheredPins(written: JsonObject, declarations: Declarations): [whole: DataPin, ...parts: DataPin[]] {
  const typeOf = ({ signal }: JsonObject) => payloadType(paramsOf(signal, declarations), declarations.models);
  if (byKeys(written)) return [dataPin("payload", mapOf(typeOf(written)))];
  const rows = new Map<string, JsonObject>();
  for (const row of rowsOf(written.signals)) {
    const label = labelOf(row);
    if (label !== undefined && !hasExpression(label)) rows.set(label, row);
  }
  const parts = [...rows].flatMap(([label, { signal }]): DataPin[] => {
    const pins = paramPins(paramsOf(signal, declarations), declarations);
    if (pins.length === 0) return [{ path: ["arrived", label], label, type: ANY }];
    return pins.map((pin) => ({ path: ["arrived", label, pin.label], label: `${label}.${pin.label}`, type: pin.type }));
  });
  const types = Object.fromEntries([...rows].map(([label, row]) => [label, typeOf(row)]));
  const isOpen = rowsOf(written.signals).some((row) => hasExpression(labelOf(row) ?? ""));
  return [dataPin("payload", isOpen ? withFurtherFields(objectOf(types)) : objectOf(types)), ...parts];
}

export const waitForMultiple = defineNode({
  type: "wait-for-multiple",
  title: "Wait for Multiple Signals",
  family: "signal",
  icon: "list-checks",
  help: "Parks the run until all of several signals have come, in any order. Those that came early count.",
  initial: { id: "waitForAll", config: { timeout: INITIAL_TIMEOUT } },
  schema,
  fields: {
    signals: {
      label: "Signals",
      help: "Different signals, each needed once.",
      shownIf: (written) => hasRows(written) || !byKeys(written),
      control: {
        kind: "list",
        addLabel: "Add a signal",
        blank: {},
        fields: {
          signal: SIGNAL_FIELD,
          key: KEY_FIELD,
          as: {
            label: "Label",
            control: { kind: "label" },
            help: "Its name in the outputs. Left out, the signal's name.",
          },
        },
      },
    },
    signal: { ...SIGNAL_FIELD, help: "Or one signal, needed once for each Signal ID in a list.", shownIf: showsKeys },
    keys: {
      label: "Signal IDs",
      placeholder: "{{ start.payload.ids }}",
      control: { kind: "value" },
      help: "A list. A repeated one counts once, and an empty list goes on at once.",
      shownIf: showsKeys,
    },
    ...WAIT_FIELDS,
  },
  waitsFor: "all",
  takenOnMove: ["signals", "signal", "keys", "timeout"],
  pins: () => WAIT_PINS,
  inputs: (written) =>
    showsKeys(written)
      ? [dataPin("keys", listOf(KEY), "Signal IDs")]
      : rowsOf(written.signals).map((row, index) => ({
          path: ["signals", String(index), "key"],
          label: `${labelOf(row) ?? "Signal"} ID`,
          type: KEY,
        })),
  outputs(written, declarations) {
    const pins = gatheredPins(written, declarations);
    return [...pins, ...outputPins({ timedOut: BOOLEAN, arrived: pins[0].type, missing: listOf(TEXT) })];
  },
  signals: (written) =>
    byKeys(written)
      ? signalUse({ signal: written.signal ?? null, key: written.keys ?? [] }, "catch")
      : rowsOf(written.signals).flatMap((row) => signalUse(row, "catch")),
  summary(written) {
    const names = rowsOf(written.signals).flatMap((row) => textOf(row.signal) ?? []);
    const awaited = byKeys(written)
      ? [named(written.signal, "a signal"), " for each of ", brief(written.keys)]
      : names.length > 0
        ? listed(names, "and")
        : ["several signals"];
    return ["Wait for ", ...awaited, ...aboutTimeout(written)];
  },
  mistakes,
  run(config, context) {
    const { signals = [], signal, timeout } = config;
    const labels = labelsOf(config);
    // A label that is an expression can clash only now.
    const repeated = signal === undefined ? labels[repeatedAt(labels)] : undefined;
    if (repeated !== undefined) throw new Fault("invalid-config", clash(repeated));
    const subscriptions =
      signal === undefined
        ? signals.map((entry) => subscribe(entry.signal, entry.key))
        : labels.map((key) => ({ signal, key }));
    return { do: "park", subscriptions, rule: "all", deadline: deadlineAfter(timeout, context), catching: true };
  },
  resume(config, resumption) {
    const { timedOut, arrivals } = resumed(resumption, "park");
    const arrived: JsonObject = {};
    const missing: string[] = [];
    for (const [index, label] of labelsOf(config).entries()) {
      if (arrivals[index]) setField(arrived, label, payloadOf(arrivals[index]));
      else missing.push(label);
    }
    return timedOut
      ? timeOut({ arrived, missing })
      : { do: "next", outputs: { payload: arrived, timedOut, arrived, missing } };
  },
});
