import { pathExpression } from "@signalbox/expressions";
import { childrenOf, type Datum, flatten } from "../../../expressions/data-tree.ts";

export interface PickerRow {
  /** Its expression. */
  id: string;
  datum: Datum;
  label: string;
  depth: number;
  /** Undefined if it has nothing inside. */
  open?: boolean;
}

const SEARCHED = 20_000;

/** The nearest nodes stand open down to their parameters. Lists, errors, headers and the run are a click away. */
const opensByItself = ({ path, type }: Datum, rank: number): boolean =>
  path.length === 1
    ? path[0] === "vars" || (rank < 3 && path[0] !== "run")
    : path.length === 2 && type.type !== "array" && !["error", "headers"].includes(String(path[1]));

/** The rows of the tree that are in sight. `toggled` holds those that the user has opened or closed. */
export function treeRows(roots: Datum[], toggled: ReadonlySet<string>): PickerRow[] {
  const rowsOf = (datum: Datum, rank: number): PickerRow[] => {
    const id = pathExpression(datum.path);
    const step = datum.path.at(-1);
    const children = childrenOf(datum);
    const open = children.length > 0 ? opensByItself(datum, rank) !== toggled.has(id) : undefined;
    const row = {
      id,
      datum,
      label: typeof step === "number" ? `[${step}]` : String(step),
      depth: datum.path.length - 1,
      open,
    };
    return open ? [row, ...children.flatMap((child) => rowsOf(child, rank))] : [row];
  };
  return roots.filter((root) => childrenOf(root).length > 0).flatMap(rowsOf);
}

/** The fields, at any depth, whose path or sample holds the text. */
export function matchingRows(roots: Datum[], search: string): PickerRow[] {
  const wanted = search.trim().toLowerCase();
  return flatten(roots, SEARCHED).flatMap((datum) => {
    const id = pathExpression(datum.path);
    const sample = typeof datum.sample === "object" ? "" : (datum.sample ?? "");
    return `${id} ${sample}`.toLowerCase().includes(wanted) ? { id, datum, label: id, depth: 0 } : [];
  });
}
