import { type ComponentType, type LazyExoticComponent, lazy } from "react";
import { NotLoaded } from "./not-loaded.tsx";

/** `lazy` for a named export: `lazyExport(() => import("./x.tsx"), (module) => module.X)`. A failure spares the page. */
export const lazyExport = <Module, Props>(
  load: () => Promise<Module>,
  pick: (module: Module) => ComponentType<Props>,
): LazyExoticComponent<ComponentType<Props>> =>
  lazy(async () => ({ default: await load().then(pick, () => NotLoaded as ComponentType<Props>) }));
