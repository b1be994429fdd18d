import {
  BUILT_IN_SIGNALS,
  type Declarations,
  isSameJson,
  type ModelDeclaration,
  type PipelineFile,
  type SignalDeclaration,
} from "@signalbox/model";
import { NODE_DEFINITIONS, withDeclarations } from "@signalbox/nodes";

export const KINDS = ["connectors", "models", "signals", "pipelines", "scenarios"] as const;
export type Kind = (typeof KINDS)[number];

/** What a folder or a server holds, by name. Scenario tests go by their pipeline's id. */
export interface Contents {
  /** A document stands here as its SHA-256. */
  connectors: Map<string, { digest: string }>;
  models: Map<string, ModelDeclaration>;
  signals: Map<string, SignalDeclaration>;
  pipelines: Map<string, PipelineFile>;
  scenarios: Map<string, object[]>;
}

export const noContents = (): Contents => ({
  connectors: new Map(),
  models: new Map(),
  signals: new Map(),
  pipelines: new Map(),
  scenarios: new Map(),
});

export type Declared = Pick<Declarations, "signals" | "models">;

export const overlaid = (below: Declared, above: Declared): Declarations => ({
  signals: new Map([...BUILT_IN_SIGNALS, ...below.signals, ...above.signals]),
  models: new Map([...below.models, ...above.models]),
});

/** Whatever the order of their fields, and their copies of what is declared anyway. */
export function samePipeline(one: PipelineFile, other: PipelineFile, declarations: Declarations): boolean {
  const plain = (file: PipelineFile) =>
    withDeclarations({ ...file, $schema: undefined }, declarations, NODE_DEFINITIONS);
  return isSameJson(plain(one), plain(other));
}

const KIND_WORDS: Record<Kind, string> = {
  connectors: "connector",
  models: "Model",
  signals: "signal",
  pipelines: "pipeline",
  scenarios: "tests of",
};

export const label = ({ kind, name }: { kind: Kind; name: string }): string => `${KIND_WORDS[kind]} ${name}`;
