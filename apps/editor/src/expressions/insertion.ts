import { pathExpression } from "@signalbox/expressions";
import { expressionStart } from "./completions.ts";
import type { DataPath } from "./data-tree.ts";

const DRAGGED_PATH = "application/x-signalbox-path";

export const reference = (path: DataPath): string => `{{ ${pathExpression(path)} }}`;

/** A reference as it must be written at a position: inside an expression it has no braces of its own. */
export const referenceAt = (text: string, position: number, path: DataPath): string =>
  expressionStart(text, position) === undefined ? reference(path) : pathExpression(path);

export function startDraggingPath(transfer: DataTransfer, path: DataPath): void {
  transfer.setData(DRAGGED_PATH, JSON.stringify(path));
  transfer.setData("text/plain", reference(path));
  transfer.effectAllowed = "copy";
}

export const carriesPath = (transfer: DataTransfer): boolean => transfer.types.includes(DRAGGED_PATH);

export const droppedPath = (transfer: DataTransfer | null): DataPath | undefined =>
  transfer && carriesPath(transfer) ? JSON.parse(transfer.getData(DRAGGED_PATH)) : undefined;
