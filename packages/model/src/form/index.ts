// A form for typed parameters, apart from how it is drawn: its fields, and the payload that a filling of them makes.

export * from "./decision.ts";
export * from "./fields.ts";
export * from "./files.ts";
export * from "./filling.ts";
export * from "./request-states.ts";
