import { type JsonSchema, setField } from "@signalbox/model";
import type { AnyNode, BinaryExpression, CallExpression, ObjectExpression } from "acorn";
import type { Returns } from "../library/entry.ts";
import { GLOBAL_ROOTS, METHODS } from "../library/index.ts";
import { splitPath, staticName, unchained } from "../syntax/paths.ts";
import { type Arrow, type Resolved, resolveTemplate } from "../syntax/resolve.ts";
import { soleExpression } from "../syntax/template.ts";
import { soleType, typeAtPath } from "./type-at-path.ts";

type TypeOfRoot = (name: string) => JsonSchema | undefined;

const COMPARISONS = ["===", "!==", "==", "!=", "<", "<=", ">", ">=", "in"];
const isNumeric = (type: JsonSchema) => type.type === "number" || type.type === "integer";
const listOf = (items: JsonSchema): JsonSchema =>
  Object.keys(items).length > 0 ? { type: "array", items } : { type: "array" };

/** A type that holds the values of both. */
function either(a: JsonSchema, b: JsonSchema): JsonSchema {
  if (a === b) return a;
  if (a.type === b.type && typeof a.type === "string") {
    return a.type === "array" ? listOf(either(typeAtPath(a, [0]), typeAtPath(b, [0]))) : { type: a.type };
  }
  return isNumeric(a) && isNumeric(b) ? { type: "number" } : {};
}

function resultType(returns: Returns, receiver: JsonSchema = {}): JsonSchema {
  if (returns === "any") return {};
  if (returns === "texts") return listOf({ type: "string" });
  const item = receiver.prefixItems || Array.isArray(receiver.items) ? {} : typeAtPath(receiver, [0]);
  return returns === "same" ? listOf(item) : returns === "item" ? item : { type: returns };
}

class Inference {
  /** The type of the first parameter of each function that `map` is given. */
  private readonly itemTypes = new Map<Arrow | undefined, JsonSchema>();

  constructor(
    private readonly expression: Resolved,
    private readonly typeOfRoot: TypeOfRoot,
  ) {}

  typeOf(chained: AnyNode): JsonSchema {
    const node = unchained(chained);
    const global = this.expression.globals.get(node);
    if (global) return typeof global.run === "number" ? resultType(global.returns) : {};
    switch (node.type) {
      case "Literal":
        if (node.regex || node.value === null) return {};
        return { type: Number.isInteger(node.value) ? "integer" : typeof node.value };
      case "TemplateLiteral":
        return { type: "string" };
      case "Identifier": {
        const arrow = this.expression.parameters.get(node);
        return (
          (arrow ? arrow.slots.get(node.name) === 0 && this.itemTypes.get(arrow) : this.typeOfRoot(node.name)) || {}
        );
      }
      case "MemberExpression": {
        const { base, steps } = splitPath(node);
        if (steps.length > 0) return typeAtPath(this.typeOf(base), steps);
        return isNumeric(this.typeOf(node.property)) ? resultType("item", this.typeOf(node.object)) : {};
      }
      case "ArrayExpression": {
        const items = node.elements.map((item) => (item ? this.typeOf(item) : {}));
        return listOf(items.reduce(either, items[0] ?? {}));
      }
      case "SpreadElement":
        return resultType("item", this.typeOf(node.argument));
      case "ObjectExpression":
        return this.object(node);
      case "UnaryExpression":
        if (node.operator === "!" || node.operator === "typeof")
          return { type: node.operator === "!" ? "boolean" : "string" };
        return node.operator === "void"
          ? {}
          : { type: this.typeOf(node.argument).type === "integer" ? "integer" : "number" };
      case "BinaryExpression":
        return this.binary(node);
      case "LogicalExpression":
        return either(this.typeOf(node.left), this.typeOf(node.right));
      case "ConditionalExpression":
        return either(this.typeOf(node.consequent), this.typeOf(node.alternate));
      case "CallExpression":
        return this.call(node);
      default:
        return {};
    }
  }

  private object(node: ObjectExpression): JsonSchema {
    let properties: JsonSchema = {};
    for (const property of node.properties) {
      const name = property.type === "Property" ? staticName(property) : undefined;
      // A spread or a computed name may overwrite any field before it.
      if (name === undefined || property.type !== "Property") properties = {};
      else setField(properties, String(name), this.typeOf(property.value));
    }
    return { type: "object", properties };
  }

  private binary({ operator, left, right }: BinaryExpression): JsonSchema {
    if (COMPARISONS.includes(operator)) return { type: "boolean" };
    const sides = [this.typeOf(left), this.typeOf(right)];
    if (operator === "+" && sides.some(({ type }) => type === "string")) return { type: "string" };
    if (operator === "+" && !sides.every(isNumeric)) return {};
    if (operator === "/" || operator === "**") return { type: "number" };
    return { type: "+-*%".includes(operator) && sides.some(({ type }) => type !== "integer") ? "number" : "integer" };
  }

  private call(node: CallExpression): JsonSchema {
    const callee = unchained(node.callee);
    const global = this.expression.globals.get(callee);
    if (global) return resultType(global.returns);
    if (callee.type !== "MemberExpression") return {};
    const name = String(staticName(callee));
    const receiver = this.typeOf(callee.object);
    const [mapper] = node.arguments;
    if (name === "map" && mapper?.type === "ArrowFunctionExpression") {
      const item = mapper.params[0]?.type === "Identifier" ? resultType("item", receiver) : {};
      this.itemTypes.set(this.expression.arrows.get(mapper), item);
      return listOf(this.typeOf(mapper.body));
    }
    const kind = soleType(receiver) === "integer" ? "number" : soleType(receiver);
    const results = Object.entries(METHODS).flatMap(([on, methods]) => {
      const method = kind === undefined || kind === on ? methods.get(name) : undefined;
      return method ? [resultType(method.returns, receiver)] : [];
    });
    return results.reduce(either, results[0] ?? (name === "test" ? { type: "boolean" } : {}));
  }
}

/** The JSON Schema of a string's result, leaving aside that any value may be missing; `{}` when it is not known. */
export function inferType(text: string, typeOfRoot: TypeOfRoot): JsonSchema {
  const names = { has: (name: string) => GLOBAL_ROOTS.has(name) && typeOfRoot(name) !== undefined };
  const { resolved, errors } = resolveTemplate(text, { names });
  if (errors.length > 0) return {};
  const sole = soleExpression(text, resolved);
  return sole ? new Inference(sole, typeOfRoot).typeOf(sole.tree) : { type: "string" };
}
