import { fileURLToPath } from "node:url";
import type { NodeRegistry } from "@signalbox/nodes";
import { type Plugin, runnerImport } from "vite";

const MODULE = "virtual:node-icons";
const REGISTRY = fileURLToPath(new URL("../../packages/nodes/src/registry.ts", import.meta.url));

const componentOf = (icon: string) => icon.replace(/(?:^|-)(.)/g, (_, first: string) => first.toUpperCase());

/** A module of just the Lucide icons that the definitions name, so that the bundle holds no others. */
export const nodeIcons = (): Plugin => ({
  name: "node-icons",
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
  async load(id) {
    if (id !== `\0${MODULE}`) return undefined;
    const { module } = await runnerImport<{ NODE_DEFINITIONS: NodeRegistry }>(REGISTRY);
    const icons = [...new Set([...module.NODE_DEFINITIONS.values()].map(({ icon }) => icon))];
    const entries = icons.map((icon) => `"${icon}": ${componentOf(icon)}`);
    return `import { ${icons.map(componentOf)} } from "lucide-react"; export default { ${entries} };`;
  },
});
