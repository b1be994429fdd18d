import {
  type Declarations,
  isSameJson,
  type Json,
  type JsonObject,
  type PipelineFile,
  type Problem,
} from "@signalbox/model";
import { checkPipeline, declarationsWith, fileDeclarations, signatureOf } from "@signalbox/nodes";
import { createStore, type StoreApi } from "zustand/vanilla";
import { type CardPin, createShaper, type GraphShapes } from "../../graph/card-shape.ts";
import type { GraphOverlay } from "../../graph/overlay.ts";
import { registry } from "../../graph/registry.ts";
import type { Point } from "../../graph/wiring.ts";
import { groupBy } from "../../ui/group-by.ts";
import { type Commands, createCommands } from "./commands.ts";
import { createDocumentStore, type DocumentStore } from "./document-store.ts";
import { sameLogic } from "./same-logic.ts";

export type Samples = Record<string, JsonObject>;

export interface PinOfNode {
  node: string;
  pin: CardPin;
}

/** Where a new node is to go. */
export interface Insertion {
  /** Its top left corner. Left out, a free place is found. */
  at?: Point;
  /** The pin to connect it to. */
  from?: PinOfNode;
  /** It comes next after `from`, before whatever came next until now. Otherwise it is a further branch. */
  between?: boolean;
  /** The execution wire to splice it into. */
  wire?: string;
}

/** A message of the Chat tab. `nodes` are the Agents of the draft that its test run has. */
export interface SentMessage {
  runId: string;
  text: string;
  nodes: string[];
}

export interface Chat {
  sent: SentMessage[];
  typed?: string;
  /** The rest of the payload. */
  fields?: Json;
}

/** What is shown with the file but is no part of it, and is never undone. */
export interface ViewState {
  /** The server's signals, Models and published pipelines. */
  existing: Declarations;
  /** Those, and the ones that the file carries. */
  declarations: Declarations;
  problems: Problem[];
  problemsByNode: ReadonlyMap<string, Problem[]>;
  captured: Samples;
  /** The outputs of the test run or past run on the canvas. */
  runOutputs: Samples;
  /** The path of that run. */
  runOverlay?: GraphOverlay;
  /** What a tab of the drawer draws on the canvas, in place of the run. */
  tabOverlay?: GraphOverlay;
  /** Runs of the published pipeline that are parked at each node. */
  parked?: ReadonlyMap<string, number>;
  /** A request to bring a node into view. */
  revealed?: { node: string };
  /** A request to put the focus on the side panel, or on one field of it. */
  panelFocus?: { field?: string };
  /** The execution wire that a node would be spliced into if it were dropped now. */
  aimedWire?: string;
  editedNote?: string;
  search?: Insertion;
  dialog?: "commands" | "shortcuts" | "test" | "run" | "publish" | "history" | "extract";
  /** The open tab of the drawer. */
  drawerTab?: string;
  chat?: Chat;
}

export interface Editor {
  pipelineId: string;
  /** Then no command changes the file. */
  readOnly: boolean;
  store: DocumentStore;
  view: StoreApi<ViewState>;
  commands: Commands;
  /** The cards and data wires of the file as it is now. */
  shapes(): GraphShapes;
  /** Selects a node and brings it into view. */
  reveal(nodeId: string): void;
  captureSample(nodeId: string, outputs: JsonObject): void;
  setExisting(existing: Declarations): void;
}

/** Checks of a file larger than this wait for a pause in the typing. */
const CHECKED_AT_ONCE = 100;
const CHECK_PAUSE_MS = 250;

export function createEditor(
  pipelineId: string,
  file: PipelineFile,
  existing: Declarations,
  { readOnly = false } = {},
): Editor {
  const store = { ...createDocumentStore(file), ...(readOnly && { change() {} }) };
  const commands = createCommands(pipelineId, store);
  /** A pipeline that calls or signals itself is held to its draft, as it will be when it is published. */
  const withDraft = (known: Declarations, draft: PipelineFile) =>
    fileDeclarations(draft, known.published ? declarationsWith(known, [[pipelineId, draft]], registry) : known);
  const view = createStore<ViewState>(() => ({
    existing,
    declarations: withDraft(existing, file),
    problems: [],
    problemsByNode: new Map(),
    captured: {},
    runOutputs: {},
  }));

  function check() {
    const before = view.getState();
    const { file } = store.getState();
    const problems = checkPipeline(file, withDraft(before.existing, file), registry);
    if (isSameJson(problems, before.problems)) return;
    const problemsByNode: Map<string, Problem[]> = groupBy(problems, ({ node }) => node ?? "");
    // A card renders again only if its own problems changed.
    for (const [id, old] of before.problemsByNode) {
      if (isSameJson(problemsByNode.get(id), old)) problemsByNode.set(id, old);
    }
    view.setState({ problems, problemsByNode });
  }

  let pendingCheck: ReturnType<typeof setTimeout> | undefined;
  function scheduleCheck() {
    clearTimeout(pendingCheck);
    if (store.getState().file.nodes.length <= CHECKED_AT_ONCE) check();
    else pendingCheck = setTimeout(check, CHECK_PAUSE_MS);
  }

  function setExisting(existing: Declarations) {
    view.setState({ existing, declarations: withDraft(existing, store.getState().file) });
    scheduleCheck();
  }

  const shape = createShaper();
  let shaped: { file: PipelineFile; declarations: Declarations; shapes: GraphShapes } | undefined;
  function shapes(): GraphShapes {
    const [{ file }, { declarations }] = [store.getState(), view.getState()];
    if (shaped?.declarations !== declarations || !sameLogic(shaped.file, file)) {
      shaped = { file, declarations, shapes: shape(file, declarations) };
    }
    shaped.file = file;
    return shaped.shapes;
  }

  store.subscribe(({ file }, { file: before }) => {
    const isRedeclared =
      file.signals !== before.signals || file.models !== before.models || file.operations !== before.operations;
    if (isRedeclared || signatureText(file) !== signatureText(before)) setExisting(view.getState().existing);
    else if (!sameLogic(file, before)) scheduleCheck();
  });
  scheduleCheck();

  return {
    pipelineId,
    readOnly,
    store,
    view,
    commands,
    shapes,
    setExisting,
    reveal(node) {
      commands.select([node]);
      view.setState({ revealed: { node } });
    },
    captureSample: (id, outputs) => view.setState(({ captured }) => ({ captured: { ...captured, [id]: outputs } })),
  };
}

const signatureText = (file: PipelineFile) => JSON.stringify(signatureOf(file, registry));
