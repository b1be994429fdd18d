import type { Json, JsonObject, Problem } from "@signalbox/model";
import { createContext, use } from "react";
import type { DataScope } from "../../../expressions/data-tree.ts";
import type { ConfigPath } from "../../draft/config-edits.ts";

export interface Form {
  nodeId: string;
  config: JsonObject;
  /** Undefined removes the field. */
  set(path: ConfigPath, value: Json | undefined): void;
}

export const FormContext = createContext<Form | undefined>(undefined);

export function useForm(): Form {
  const form = use(FormContext);
  if (!form) throw new Error("This component belongs inside a node's form.");
  return form;
}

/** The problems of the field being drawn, for the fields inside it to share out. */
export const ProblemsContext = createContext<Problem[]>([]);

/** What a field that is evaluated after its node may read. */
export const DeferredScopeContext = createContext<DataScope | undefined>(undefined);
