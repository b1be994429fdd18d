import { nameSchema } from "@signalbox/model";

/** Why a signal or Model cannot have this name. */
export function nameFault(name: string, taken: readonly string[]): string | undefined {
  if (name === "") return "Give it a name.";
  if (taken.includes(name)) return `“${name}” is taken.`;
  return nameSchema.safeParse(name).error?.issues[0]?.message;
}
