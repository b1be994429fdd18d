import type { Control, Field } from "../definition.ts";

export const SIGNAL_FIELD: Field = { label: "Signal", control: { kind: "signal" }, literal: true };

export const KEY_FIELD: Field = {
  label: "Signal ID",
  placeholder: "Type text, or {{ to pick data",
  control: { kind: "text" },
  help: "Which order, ticket or chat the signal is about. Both sides must give the same one, or both none.",
};

export const METADATA_FIELD: Field = {
  label: "Metadata",
  control: { kind: "value" },
  help: "Replaces the metadata that a started run would inherit from this one.",
  advanced: true,
};

export const HEADERS_FIELD: Field = {
  label: "Headers",
  control: { kind: "map", addLabel: "Add a header", ignoresCase: true },
  help: "A header whose value is null is left out.",
};

export const selectOf = (labels: Record<string, string>): Control => ({
  kind: "select",
  options: Object.entries(labels).map(([value, label]) => ({ value, label })),
});

export const selectAmong = (values: readonly string[]): Control => ({
  kind: "select",
  options: values.map((value) => ({ value, label: value })),
});
