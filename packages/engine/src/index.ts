export type { Alarm } from "./background/alarm.ts";
export type { EngineOptions } from "./background/background.ts";
export type { CallRunner } from "./background/dispatcher.ts";
export { idsIn } from "./batch/ids.ts";
export type { Catalog, EnvEntry, PipelineEntry, PublishedForm, Tie, WebhookTarget } from "./catalog/catalog.ts";
export * from "./catalog/change.ts";
export { type CompiledNode, CompiledVersion, type NodeAdapter } from "./catalog/compiled-version.ts";
export { withNewNames } from "./catalog/former-config.ts";
export { closure } from "./catalog/graph.ts";
export { createVersionCache, type VersionCache, versionId } from "./catalog/versions.ts";
export type { AccountChange } from "./commands/accounts.ts";
export type { DocumentWrite } from "./commands/documents.ts";
export type { MoveOptions, MoveOutcome } from "./commands/move.ts";
export type { StartRequest } from "./commands/start.ts";
export type { Decider } from "./commands/tasks.ts";
export { Engine } from "./engine.ts";
export { checkPayload } from "./signals/emit.ts";
export { isBoundToRun } from "./signals/saved.ts";
export { accountIdOf, accountOf, groupPrefix } from "./state/accounts.ts";
export { auditActorKey, auditView, type PendingAct, withFieldsOf } from "./state/audit.ts";
export { type Call, SERVER_MAIL } from "./state/call.ts";
export { salvage } from "./state/damage.ts";
export type { FiringBody, RunBody, SavedBody } from "./state/formats.ts";
export { searchableValues } from "./state/metadata.ts";
export { emitMark, startMark } from "./state/seen.ts";
export { liveRow, ROW_COUNTS, rowId, rowView, tablePrefix } from "./state/shared.ts";
export {
  absenceIn,
  isAway,
  isTaskId,
  type QuestionBody,
  type StoredTask,
  taskIdOf,
  taskIn,
  tasksPrefix,
} from "./state/tasks.ts";
export * from "./storage/keys.ts";
export { MemoryStore } from "./storage/memory-store.ts";
export { prefixQuery } from "./storage/prefix-query.ts";
export * from "./storage/store.ts";
export * from "./storage/tables.ts";
export * from "./storage/tallies.ts";
export { Inspection, type LiveData, type ParkView } from "./views/inspection.ts";
export { Reader } from "./views/reader.ts";
export { firingView, savedView, sentFormOf, waitView } from "./views/views.ts";
export { readPartId } from "./waits/parks.ts";
export { isExcepted } from "./waits/polls.ts";
