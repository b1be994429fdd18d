// What a node hands to a signal, to a called pipeline or to its own pipeline's callers must be what they declare.
import { pathExpression, typeAtPath } from "@signalbox/expressions";
import {
  asObject,
  type Fix,
  isJsonObject,
  type Json,
  type JsonSchema,
  ownField,
  type Param,
  paramType,
  payloadFault,
} from "@signalbox/model";
import { labelAt } from "../config/shape.ts";
import type { Handover } from "../definition.ts";
import { declaredFields, typeLabel, wireFault } from "../graph/types.ts";
import { inWords } from "../parts/spelling.ts";
import type { Graph } from "./graph.ts";
import type { NodeFacts } from "./node-facts.ts";

/** The same value as the type that is wanted, as 5 is for "5". */
function converted(value: Json | undefined, { type }: JsonSchema): Json | undefined {
  if (type === "string") return typeof value === "number" || typeof value === "boolean" ? String(value) : undefined;
  if (typeof value !== "string") return undefined;
  if (type === "boolean") return value === "true" || value === "false" ? value === "true" : undefined;
  const fits = type === "number" ? Number.isFinite : type === "integer" ? Number.isInteger : undefined;
  return fits?.(Number(value)) && String(Number(value)) === value ? Number(value) : undefined;
}

class HandoverCheck {
  private readonly written: Json | undefined;
  private readonly given: JsonSchema;

  constructor(
    private readonly graph: Graph,
    private readonly facts: NodeFacts,
    private readonly handover: Handover,
  ) {
    this.written = facts.node.config?.[handover.field];
    this.given = graph.typing.givenAt(facts, [handover.field]);
  }

  run(): void {
    const { params, complete, field, to } = this.handover;
    if (wireFault(this.given, { type: "object" })) {
      const message = `${this.label()} is ${typeLabel(this.given)}, but must be an object with the fields of ${to}.`;
      if (complete) this.report("type-mismatch", [], message);
      return;
    }
    for (const param of params) this.checkType(param);
    const isSpeltOut = !this.facts.templates.has(field);
    const fields = isSpeltOut
      ? { names: Object.keys(asObject(this.written)), areAll: true }
      : declaredFields(this.given);
    if (fields?.areAll) this.checkNames(fields.names, isSpeltOut);
  }

  private checkType(param: Param): void {
    const { graph, facts, handover } = this;
    const { models } = graph.declarations;
    const path = [handover.field, param.name];
    const value = ownField(asObject(this.written), param.name);
    const wanted = paramType(param, models);
    const fault = wireFault(typeAtPath(this.given, [param.name]), wanted);
    const isConstant = value !== undefined && !JSON.stringify(value).includes("{{");
    if (fault) {
      const better = isConstant ? converted(value, wanted) : undefined;
      const fixes =
        better === undefined
          ? []
          : [{ label: `Use ${JSON.stringify(better)}`, edits: [{ node: facts.node.id, path, value: better }] }];
      const advice = "Wire another value to it, or convert this one in an expression.";
      this.report("type-mismatch", [param.name], `${this.label(param.name)}: ${fault} ${advice}`, fixes);
      return;
    }
    // A value that is written out can be held to all of its Model, as it will be when the node runs.
    const misfit =
      handover.complete && !handover.lenient && isConstant && payloadFault([param], { [param.name]: value }, models);
    if (misfit)
      this.report(
        "type-mismatch",
        [param.name],
        `${this.label()} does not fit ${handover.to}: ${misfit.replace(/\.$/, "")}.`,
      );
  }

  private checkNames(names: string[], isSpeltOut: boolean): void {
    const { params, complete, exact, to } = this.handover;
    const [sent, declared] = [new Set(names), new Set(params.map(({ name }) => name))];
    const absent = new Map(params.flatMap((param) => (sent.has(param.name) ? [] : [[param.name, param] as const])));
    const required = () => [...absent.values()].filter(({ optional }) => !optional);
    const further = names.filter((name) => !declared.has(name));
    // A value that is passed on whole may well hold more than its taker wants.
    for (const name of isSpeltOut ? further : []) {
      const isSwapped = further.length === 1 && required().length === 1;
      const meant = this.graph.closest(name, absent.keys()) ?? (isSwapped ? required()[0]?.name : undefined);
      if (meant === undefined && !exact) continue;
      const isMissed = complete && meant !== undefined && !absent.get(meant)?.optional;
      const advice = meant === undefined ? `Its fields are ${inWords([...declared])}.` : `Did you mean "${meant}"?`;
      const message = `${this.label()} has "${name}", which ${to} does not declare. ${advice}`;
      this.report(isMissed ? "missing-field" : "undeclared-field", [name], message, [this.renaming(name, meant)]);
      if (meant !== undefined) absent.delete(meant);
    }
    for (const { name } of complete ? required() : []) {
      const message = `${this.label()} lacks "${name}", which ${to} requires. Give it a value.`;
      this.report("missing-field", isSpeltOut ? [name] : [], message, isSpeltOut ? this.passingOn(name) : []);
    }
  }

  private renaming(name: string, meant: string | undefined): Fix {
    const [node, { field }] = [this.facts.node.id, this.handover];
    const removal = { node, path: [field, name] };
    if (meant === undefined) return { label: `Remove "${name}"`, edits: [removal] };
    const value = ownField(asObject(this.written), name);
    return { label: `Rename to "${meant}"`, edits: [{ node, path: [field, meant], value }, removal] };
  }

  /** Offers the pipeline's own parameter of the same name. */
  private passingOn(name: string): Fix[] {
    const { graph, facts, handover, written } = this;
    if (
      !graph.signature?.params.some((param) => param.name === name) ||
      !(written === undefined || isJsonObject(written))
    )
      return [];
    const start = graph.nodes.find(({ definition }) => definition?.trigger?.kind === "manual") as NodeFacts;
    const source = pathExpression([start.node.id, "payload", name]);
    return [
      {
        label: `Use ${source}`,
        edits: [{ node: facts.node.id, path: [handover.field, name], value: `{{ ${source} }}` }],
      },
    ];
  }

  private label(...inner: string[]): string {
    return labelAt(this.facts.definition?.fields ?? {}, [this.handover.field, ...inner]);
  }

  private report(code: string, inner: string[], message: string, fixes?: Fix[]): void {
    this.graph.report(code, this.facts.node.id, message, [this.handover.field, ...inner].join("."), fixes);
  }
}

export function checkHandover(graph: Graph, facts: NodeFacts, handover: Handover): void {
  if (handover.params.length > 0 && !facts.faulty.has(handover.field)) new HandoverCheck(graph, facts, handover).run();
}
