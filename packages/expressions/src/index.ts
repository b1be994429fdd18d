export { type CompiledValue, compileValue } from "./compile/compile-value.ts";
export { FUNCTIONS } from "./library/index.ts";
export type { Scope } from "./runtime/budget.ts";
export { analyzeTemplate, type TemplateAnalysis, wirePath } from "./syntax/analyze.ts";
export { isNodeId, pathExpression } from "./syntax/paths.ts";
export { renameReferences } from "./syntax/rename.ts";
export { hasExpression } from "./syntax/template.ts";
export { inferType } from "./types/infer-type.ts";
export { typeAtPath } from "./types/type-at-path.ts";
