import { interfaceOf, typeOfSchema } from "@signalbox/client/typescript";
import { BUILT_IN_SIGNALS, type Declarations, type Param, type SignalDeclaration } from "@signalbox/model";
import { fileDeclarations, NODE_DEFINITIONS, signalUses } from "@signalbox/nodes";
import { type ConnectionOptions, connect } from "../connection.ts";
import { Folder } from "../sync/folder.ts";
import { ServerCopy } from "../sync/server-copy.ts";
import { print, printJson } from "../terminal.ts";

/** What would be declared once the folder was published. */
async function declaredIn(paths: string[]): Promise<Declarations> {
  const { contents } = await Folder.read(paths);
  const files = [...contents.pipelines.values()];
  const { signals, models } = files.reduce((known: Declarations, file) => fileDeclarations(file, known), contents);
  const bare = files
    .flatMap((file) => signalUses(file, NODE_DEFINITIONS))
    .map(({ signal }): [string, SignalDeclaration] => [signal, { params: [] }]);
  return { signals: new Map([...bare, ...signals].filter(([name]) => !BUILT_IN_SIGNALS.has(name))), models };
}

function typeOfParam({ type, list, optional }: Param, { models }: Declarations): string {
  const item = models.has(type) ? `Models[${JSON.stringify(type)}]` : typeOfSchema({ type });
  return `${item}${list ? "[]" : ""}${optional ? " | null" : ""}`;
}

function typeOfPayload({ params }: SignalDeclaration, declarations: Declarations): string {
  if (params.length === 0) return "unknown";
  return interfaceOf(params.map((param) => ({ ...param, type: typeOfParam(param, declarations) })));
}

const byName = <Value>(all: ReadonlyMap<string, Value>) => [...all].sort(([one], [other]) => (one < other ? -1 : 1));

export async function printTypes(paths: string[], options: ConnectionOptions): Promise<void> {
  const declarations =
    paths.length > 0 ? await declaredIn(paths) : (await ServerCopy.read(connect(options), () => false)).contents;
  const [signals, models] = [byName(declarations.signals), byName(declarations.models)];
  if (options.json) return printJson({ signals: Object.fromEntries(signals), models: Object.fromEntries(models) });
  const modelFields = models.map(([name, { schema }]) => ({ name, type: typeOfSchema(schema) }));
  const signalFields = signals.map(([name, signal]) => ({
    name,
    type: typeOfPayload(signal, declarations),
    description: signal.description,
  }));
  const source = `// Written by \`signalbox types\`. Use it as \`new Client<Signals>(…)\`.

export interface Signals ${interfaceOf(signalFields)}

export interface Models ${interfaceOf(modelFields)}`;
  print(...source.split("\n"));
}
