import type { Subject } from "@signalbox/rehearsal";
import { registry } from "../../graph/registry.ts";

/** What can be sent to the worker. A registry holds functions, so each side adds its own. */
export type SubjectFiles = Omit<Subject, "registry">;

export const withRegistry = (files: SubjectFiles): Subject => ({ ...files, registry });
