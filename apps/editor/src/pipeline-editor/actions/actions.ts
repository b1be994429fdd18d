import {
  Command,
  FlaskConical,
  History,
  Keyboard,
  type LucideIcon,
  Magnet,
  Map as MapIcon,
  Maximize,
  PanelLeft,
  PanelRight,
  Play,
  Route,
  Save,
  Spline,
  TriangleAlert,
  Upload,
  UploadCloud,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { plural } from "../../ui/format.ts";
import { toast } from "../../ui/toast.tsx";
import type { ViewState } from "../draft/editor.ts";
import { type Preference, togglePreference, usePreferences } from "../draft/preferences.ts";
import { type Action, type ActionContext, isEnabled } from "./action.ts";
import { BUILDING_ACTIONS } from "./building-actions.ts";
import { importFile } from "./transfer.ts";

const opening = (dialog: ViewState["dialog"]) => (context: ActionContext) => context.editor.view.setState({ dialog });
const toggling = (preference: Preference, label: string, icon: LucideIcon, key: string): Action => ({
  label,
  icon,
  keys: [key],
  run: () => togglePreference(preference),
});

const VIEW_ACTIONS = {
  commands: { label: "Command palette", icon: Command, keys: ["Mod+K"], unlisted: true, run: opening("commands") },
  shortcuts: { label: "Keyboard shortcuts", icon: Keyboard, keys: ["?"], run: opening("shortcuts") },
  fit: { label: "Fit view", icon: Maximize, keys: ["F"], run: ({ zoom }) => zoom.fit() },
  zoomIn: { label: "Zoom in", icon: ZoomIn, keys: ["+", "="], run: ({ zoom }) => zoom.in() },
  zoomOut: { label: "Zoom out", icon: ZoomOut, keys: ["-"], run: ({ zoom }) => zoom.out() },
  dataWires: toggling("dataWires", "Show data wires", Spline, "Shift+W"),
  snap: toggling("snap", "Snap to the grid", Magnet, "Shift+G"),
  minimap: toggling("minimap", "Show the minimap", MapIcon, "Shift+M"),
  palette: toggling("palette", "Show the node list", PanelLeft, "["),
  settings: {
    ...toggling("pipelineSettings", "Show the pipeline's settings", PanelRight, "]"),
    run({ editor }) {
      // A selection has the panel whatever is chosen here, so it gives way.
      const { nodes, notes } = editor.store.getState().selection;
      usePreferences.setState(({ pipelineSettings }) => ({
        pipelineSettings: !pipelineSettings || nodes.size + notes.size > 0,
      }));
      editor.commands.select([]);
    },
  },
  problems: {
    label: "Show the problems",
    icon: TriangleAlert,
    keys: ["Shift+P"],
    run: ({ editor }) =>
      editor.view.setState(({ drawerTab }) => ({ drawerTab: drawerTab === "problems" ? undefined : "problems" })),
  },
} satisfies Record<string, Action>;

const PIPELINE_ACTIONS = {
  explore: {
    label: "Explore every way to end",
    icon: Route,
    keys: ["Shift+E"],
    run: ({ editor }) => editor.view.setState({ drawerTab: "explore" }),
  },
  test: {
    label: "Test the draft",
    icon: FlaskConical,
    keys: ["Mod+Enter"],
    edits: true,
    run({ editor: { view } }) {
      const { length } = view.getState().problems;
      view.setState(length > 0 ? { drawerTab: "problems" } : { dialog: "test" });
      if (length > 0) toast(`Fix ${plural(length, "problem")} first; then the draft can run.`);
    },
  },
  run: {
    label: "Run the published version",
    icon: Play,
    keys: ["Shift+R"],
    enabled: ({ pipeline, mayOperate }) => mayOperate && !pipeline.archived,
    run({ editor, pipeline }) {
      if (pipeline.version !== null) editor.view.setState({ dialog: "run" });
      else toast("Run starts the published version, and there is none yet. Publish the draft, or try it with Test.");
    },
  },
  publish: { label: "Publish", icon: UploadCloud, keys: ["Mod+Shift+Enter"], edits: true, run: opening("publish") },
  save: {
    label: "Save now",
    icon: Save,
    keys: ["Mod+S"],
    edits: true,
    run: ({ autosave }) =>
      void autosave.flush().then((revision) => revision && toast.success("Saved. Drafts also save themselves.")),
  },
  history: { label: "Version history", icon: History, keys: ["Shift+H"], run: opening("history") },
  import: {
    label: "Import a file over the draft",
    icon: Upload,
    edits: true,
    run: ({ editor, zoom }) => importFile(editor, zoom.fitSoon),
  },
} satisfies Record<string, Action>;

export const ACTION_GROUPS: Record<string, Action[]> = {
  Building: Object.values(BUILDING_ACTIONS),
  Pipeline: Object.values(PIPELINE_ACTIONS),
  View: Object.values(VIEW_ACTIONS),
};

const ALL = { ...BUILDING_ACTIONS, ...PIPELINE_ACTIONS, ...VIEW_ACTIONS };
export type ActionName = keyof typeof ALL;
export const ACTIONS: Record<ActionName, Action> = ALL;

export function perform(action: Action, context: ActionContext, chord?: string): void {
  try {
    if (isEnabled(action, context)) action.run(context, chord);
  } catch (error) {
    toast.error(error);
  }
}
