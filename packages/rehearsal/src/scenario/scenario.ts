import {
  addressSchema,
  durationSchema,
  groupNameSchema,
  type Json,
  jsonObjectSchema,
  jsonSchema,
  nameSchema,
  RUN_STATUSES,
  tableNameSchema,
} from "@signalbox/model";
import { calendarSchema } from "@signalbox/model/calendar";
import { checkShape } from "@signalbox/model/file";
import { timeSchema } from "@signalbox/model/time";
import { z } from "zod";
import { ACTIONS, mockSchema } from "../in-memory/steps.ts";
import { laidOut } from "./write.ts";

/** By table, and then by key. */
const rowsSchema = z.record(tableNameSchema, jsonObjectSchema);

const expectationSchema = z
  .strictObject({
    status: z.enum(RUN_STATUSES).optional(),
    output: jsonSchema.optional(),
    error: z.strictObject({ code: z.string(), message: z.string(), node: z.string().nullable() }).partial().optional(),
    waitingAt: z.array(nameSchema).optional(),
    /** Every step so far: a node, with its pin after a dot unless that is `out`. */
    path: z.array(z.string()).optional(),
    /** Every emit of the run so far. */
    emitted: z
      .array(z.strictObject({ signal: nameSchema, key: jsonSchema.optional(), payload: jsonSchema.optional() }))
      .optional(),
    /** The lengths that these nodes' timeouts and delays have had. A null node stands for the run's time limit. */
    timeouts: z.array(z.strictObject({ node: nameSchema.nullable(), after: durationSchema })).optional(),
    /** Every outside call and every call of a pipeline so far, with those fields of its input that count. */
    requests: z.array(z.strictObject({ node: nameSchema, input: jsonObjectSchema.optional() })).optional(),
    /** What these rows hold. Null stands for a row that is not there. */
    tables: rowsSchema.optional(),
    /** What a Respond node has replied. */
    response: z.strictObject({ status: z.int(), headers: jsonObjectSchema, body: jsonSchema }).partial().optional(),
  })
  .refine((expected) => Object.keys(expected).length > 0, "must expect something");
export type Expectation = z.infer<typeof expectationSchema>;

const STEP = { ...ACTIONS, expect: expectationSchema.optional() };
const stepSchema = z
  .strictObject(STEP)
  .refine((step) => Object.keys(step).length === 1, `must have exactly one of ${Object.keys(STEP).join(", ")}`);
export type Step = z.infer<typeof stepSchema>;

const scenarioSchema = z.strictObject({
  name: nameSchema,
  /** Leaves out the other pipelines. */
  alone: z.boolean().optional(),
  /** The environment values. A test reads none from a server. */
  env: jsonObjectSchema.optional(),
  /** By name. A test reads none from a server. */
  calendars: z.record(nameSchema, calendarSchema).optional(),
  /** What its clock shows at first. */
  startsAt: timeSchema.optional(),
  /** The rows that are there when the test begins. */
  tables: rowsSchema.optional(),
  /** The members of groups that Ask People names. Any other group has stand-ins. */
  groups: z.record(groupNameSchema, z.array(addressSchema)).optional(),
  /** By node, what each of its outside calls gives. */
  mocks: z.record(nameSchema, mockSchema).optional(),
  /** By If or Switch, the pins that it leaves on, one after the other, whatever its data. */
  assume: z.record(nameSchema, z.array(nameSchema)).optional(),
  steps: z
    .array(stepSchema)
    .refine((steps) => steps.filter(({ start }) => start).length === 1, 'must have one "start"')
    .refine((steps) => steps.some(({ expect }) => expect), 'must have an "expect"'),
});
export type Scenario = z.infer<typeof scenarioSchema>;

const scenarioListSchema = z.array(scenarioSchema).superRefine((scenarios, context) => {
  const names = new Set<string>();
  for (const [index, { name }] of scenarios.entries()) {
    if (names.has(name)) context.addIssue({ code: "custom", path: [index, "name"], message: "is another test's too" });
    names.add(name);
  }
});
const storedSchema = z.object({ scenarios: scenarioListSchema });

const scenarioFileSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(1),
  /** Paths from the file's own folder. */
  pipeline: z.string().min(1),
  with: z.array(z.string().min(1)).optional(),
  scenarios: scenarioListSchema.min(1),
});
export type ScenarioFile = z.infer<typeof scenarioFileSchema>;

/** These throw a Fault that names the field at fault. */
export const toScenario = (value: unknown): Scenario => checkShape(scenarioSchema, value, "The test");
export const toScenarios = (scenarios: unknown): Scenario[] =>
  checkShape(storedSchema, { scenarios }, "The tests").scenarios;
export const toScenarioFile = (value: Json): ScenarioFile => checkShape(scenarioFileSchema, value, "The scenario file");

export const SCENARIO_SUFFIX = ".scenarios.json";
export const writeScenario = (scenario: Scenario): string => laidOut(scenario);
export const writeScenarioFile = (file: ScenarioFile): string => `${laidOut(file)}\n`;
