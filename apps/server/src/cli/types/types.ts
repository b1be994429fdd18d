import { interfaceOf, typeOfSchema } from "@signalbox/client/typescript";
import {
  BUILT_IN_SIGNALS,
  type Declarations,
  type Param,
  type PipelineFile,
  type SignalDeclaration,
} from "@signalbox/model";
import { fileDeclarations, NODE_DEFINITIONS, signalUses, signatureOf } from "@signalbox/nodes";
import { type ConnectionOptions, connect } from "../connection.ts";
import { forEachAtOnce } from "../sync/at-once.ts";
import { Folder } from "../sync/folder.ts";
import { ServerCopy } from "../sync/server-copy.ts";
import { printJson, printLines } from "../terminal.ts";

type Declared = Declarations & { pipelines: ReadonlyMap<string, PipelineFile> };

/** What would be declared once the folder was published. */
async function declaredIn(paths: string[]): Promise<Declared> {
  const { contents } = await Folder.read(paths);
  const files = [...contents.pipelines.values()];
  const { signals, models } = files.reduce((known: Declarations, file) => fileDeclarations(file, known), {
    signals: contents.signals,
    models: contents.models,
  });
  const bare = files
    .flatMap((file) => signalUses(file, NODE_DEFINITIONS))
    .map(({ signal }): [string, SignalDeclaration] => [signal, { params: [] }]);
  return {
    signals: new Map([...bare, ...signals].filter(([name]) => !BUILT_IN_SIGNALS.has(name))),
    models,
    pipelines: contents.pipelines,
  };
}

async function declaredOnServer(options: ConnectionOptions): Promise<Declared> {
  const server = await ServerCopy.read(connect(options), () => false);
  const pipelines = new Map<string, PipelineFile>();
  await forEachAtOnce([...server.states.values()], async ({ id, archived }) => {
    const file = archived ? undefined : await server.publishedFile(id);
    if (file) pipelines.set(id, file);
  });
  const { signals, models } = server.contents;
  return { signals, models, pipelines };
}

function typeOfParam({ type, list, optional }: Param, { models }: Declarations): string {
  const item = models.has(type) ? `Models[${JSON.stringify(type)}]` : typeOfSchema({ type });
  return `${item}${list ? "[]" : ""}${optional ? " | null" : ""}`;
}

function typeOfFields(params: readonly Param[], declarations: Declarations): string {
  if (params.length === 0) return "unknown";
  return interfaceOf(params.map((param) => ({ ...param, type: typeOfParam(param, declarations) })));
}

const byName = <Value>(all: ReadonlyMap<string, Value>) => [...all].sort(([one], [other]) => (one < other ? -1 : 1));

export async function printTypes(paths: string[], options: ConnectionOptions): Promise<void> {
  const declarations = paths.length > 0 ? await declaredIn(paths) : await declaredOnServer(options);
  const [signals, models] = [byName(declarations.signals), byName(declarations.models)];
  const startable = byName(declarations.pipelines).flatMap(([name, file]) => {
    const signature = signatureOf(file, NODE_DEFINITIONS);
    return signature ? { name, description: file.description, signature } : [];
  });
  if (options.json) {
    const pipelines = Object.fromEntries(startable.map(({ name, signature }) => [name, signature]));
    return printJson({ signals: Object.fromEntries(signals), models: Object.fromEntries(models), pipelines });
  }
  const pipelineFields = startable.map(({ signature: { params, returns }, ...named }) => ({
    ...named,
    type: interfaceOf([
      { name: "payload", type: typeOfFields(params, declarations) },
      { name: "output", type: typeOfFields(returns, declarations) },
    ]),
  }));
  const modelFields = models.map(([name, { schema }]) => ({ name, type: typeOfSchema(schema) }));
  const signalFields = signals.map(([name, signal]) => ({
    name,
    type: typeOfFields(signal.params, declarations),
    description: signal.description,
  }));
  const source = `// Written by \`signalbox types\`. Use it as \`new Client<Signals, Pipelines>(…)\`.

export interface Signals ${interfaceOf(signalFields)}

export interface Pipelines ${interfaceOf(pipelineFields)}

export interface Models ${interfaceOf(modelFields)}`;
  printLines(source.split("\n"));
}
