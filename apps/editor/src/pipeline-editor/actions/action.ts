import type { LucideIcon } from "lucide-react";
import { useCan } from "../../api/queries.ts";
import { useZooming, type Zooming } from "../../graph/zoom-controls.tsx";
import { useCanvasPlaces } from "../add-node/places.ts";
import { type Session, useSession } from "../saving/session.ts";

export interface ActionContext extends Session {
  zoom: Zooming;
  places: ReturnType<typeof useCanvasPlaces>;
  mayOperate: boolean;
}

/** Something that the author can do, by name. Keys, buttons, menus and the command palette all run these. */
export interface Action {
  label: string;
  icon: LucideIcon;
  /** The first is the one shown. */
  keys?: string[];
  /** Its keys mean something else on a button or tab, so they count only while the canvas has the focus. */
  onCanvas?: boolean;
  /** The browser acts on its keys itself, with a clipboard event. */
  native?: boolean;
  /** It needs the right to edit. */
  edits?: boolean;
  /** Left out of the command palette. */
  unlisted?: boolean;
  enabled?(context: ActionContext): boolean;
  /** `chord` is the one of `keys` that was pressed. */
  run(context: ActionContext, chord?: string): void;
}

export const isEnabled = (action: Action, context: ActionContext): boolean =>
  !(action.edits && context.editor.readOnly) && (action.enabled?.(context) ?? true);

export const useActionContext = (): ActionContext => ({
  ...useSession(),
  zoom: useZooming(),
  places: useCanvasPlaces(),
  mayOperate: useCan("operate"),
});
