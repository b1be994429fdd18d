import type { Json, JsonObject } from "@signalbox/model";
import type { Field } from "@signalbox/nodes";
import type { ConfigPath } from "../../draft/config-edits.ts";

export interface ControlProps {
  field: Field;
  path: ConfigPath;
  value: Json | undefined;
  /** The object that holds the field. */
  siblings: JsonObject;
  /** Undefined removes the field. */
  onChange(value: Json | undefined): void;
  /** Whether the user has switched it to an expression. */
  expression?: boolean;
  autoFocus?: boolean;
}
