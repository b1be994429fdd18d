import { pathToFileURL } from "node:url";
import { bundle } from "./bundle.js";

await import(pathToFileURL(await bundle("src/plants/remove-guards.ts", "remove-guards")));
