import { NODE_DEFINITIONS, type NodeRegistry } from "@signalbox/nodes";

/** The types of node that the editor knows. Everything else in it gets them from here. */
export const registry: NodeRegistry = NODE_DEFINITIONS;
