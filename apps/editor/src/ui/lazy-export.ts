import { type ComponentType, type LazyExoticComponent, lazy } from "react";

/** `lazy` for a named export: `lazyExport(() => import("./x.tsx"), (module) => module.X)`. */
export const lazyExport = <Module, Props>(
  load: () => Promise<Module>,
  pick: (module: Module) => ComponentType<Props>,
): LazyExoticComponent<ComponentType<Props>> => lazy(async () => ({ default: pick(await load()) }));
