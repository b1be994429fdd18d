import {
  type Declarations,
  isJsonObject,
  type ModelDeclaration,
  type Param,
  type PipelineFile,
  type SignalDeclaration,
} from "@signalbox/model";

export type Declaration = SignalDeclaration | ModelDeclaration;

const paramText = ({ name, type, list, optional }: Param) =>
  `${name}${optional ? "?" : ""}: ${type}${list ? "[]" : ""}`;

const withSortedKeys = (_: string, value: unknown) =>
  isJsonObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
    : value;

/** All that a declaration says, and nothing of how it is written. */
export function declarationText(declaration: Declaration): string {
  if ("schema" in declaration) return JSON.stringify(declaration.schema, withSortedKeys, 1);
  const { params, strict, description } = declaration;
  const parts = [
    params.map(paramText).join(", ") || "no parameters",
    strict && "strict",
    description && `“${description}”`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export const sameDeclaration = (one: Declaration | undefined, other: Declaration): boolean =>
  one !== undefined && declarationText(one) === declarationText(other);

export type Difference = { name: string; current: Declaration } & (
  | { kind: "signal"; declaration: SignalDeclaration }
  | { kind: "model"; declaration: ModelDeclaration }
);

/** What a file declares otherwise than the server does. Models come first, as signals may need them. */
export function differencesOf(file: PipelineFile, { signals, models }: Declarations): Difference[] {
  const differing = <Declared extends Declaration>(
    own: Record<string, Declared> = {},
    all: ReadonlyMap<string, Declared>,
  ) =>
    Object.entries(own).flatMap(([name, declaration]) => {
      const current = all.get(name);
      return current && !sameDeclaration(current, declaration) ? { name, current, declaration } : [];
    });
  return [
    ...differing(file.models, models).map((difference) => ({ kind: "model" as const, ...difference })),
    ...differing(file.signals, signals).map((difference) => ({ kind: "signal" as const, ...difference })),
  ];
}
