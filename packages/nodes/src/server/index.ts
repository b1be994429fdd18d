// What runs on Node alone: executors, and what they share with the server. Nothing that the editor loads imports it.

export type { TokenEndpoint, Tokens } from "../nodes/http-request/server/token-endpoint.ts";
export { smtpServerOf } from "../nodes/send-email/server/smtp-server.ts";
export { AddressGuard } from "./address-guard.ts";
export * from "./content.ts";
export * from "./executor.ts";
export * from "./file.ts";
export * from "./framing.ts";
export * from "./give-way.ts";
export * from "./memory.ts";
export type { Clock } from "./time-limit.ts";

/** Their libraries are loaded on first use, as an executor's are. */
export const loadDownload = () => import("../nodes/connector/server/download.ts");
export const loadOAuth = () => import("../nodes/http-request/server/token-endpoint.ts");
export const loadMcpListing = () => import("../nodes/agent/server/mcp-listing.ts");
