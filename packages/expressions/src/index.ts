export { type CompiledValue, compileValue } from "./compile/compile-value.ts";
export { withoutUrlEncoding } from "./compile/url-template.ts";
export { provideFormats } from "./library/format-entries.ts";
export { FUNCTIONS } from "./library/index.ts";
export type { Scope } from "./runtime/budget.ts";
export { analyzeTemplate, type TemplateAnalysis, wirePath } from "./syntax/analyze.ts";
export { isNodeId, pathExpression } from "./syntax/paths.ts";
export { renameReferences, replaceReferences } from "./syntax/rename.ts";
export { templateShape } from "./syntax/shape.ts";
export { hasExpression } from "./syntax/template.ts";
export { either as eitherType } from "./types/infer-type.ts";
export { soleType, typeAtPath } from "./types/type-at-path.ts";
export {
  type FieldRead,
  inferType,
  type TypedTemplate,
  typedTemplate,
  withReadsRenamed,
} from "./types/typed-template.ts";
