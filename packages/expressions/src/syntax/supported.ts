import type { AnyNode } from "acorn";
import { USE_CODE } from "./template.ts";

const cannot = (what: string) => `An expression cannot ${what}. ${USE_CODE}`;

/** Says why a piece of JavaScript is not part of the language; undefined if it is. */
export function refusal(node: AnyNode): string | undefined {
  switch (node.type) {
    case "AssignmentExpression":
    case "UpdateExpression":
      return `${cannot("assign")} To compare, write ===.`;
    case "NewExpression":
      return `${cannot('use "new"')} For dates there are now() and dateAdd(); for a Set, unique().`;
    case "ArrowFunctionExpression":
      if (node.async) return cannot("be async");
      return node.expression ? undefined : `${cannot("hold statements")} To give an object, write item => ({ … }).`;
    case "FunctionExpression":
      return `${cannot("declare a function or a method")} Arrow functions work: item => item.id.`;
    case "UnaryExpression":
      return node.operator === "delete" ? cannot("change its data") : undefined;
    case "BinaryExpression":
      return node.operator === "instanceof" ? cannot('use "instanceof"') : undefined;
    case "Literal":
      return node.bigint === undefined ? undefined : cannot("use BigInt");
    case "ThisExpression":
      return cannot('use "this"');
    case "Identifier":
    case "TemplateLiteral":
    case "TemplateElement":
    case "ArrayExpression":
    case "ObjectExpression":
    case "Property":
    case "SpreadElement":
    case "MemberExpression":
    case "ChainExpression":
    case "CallExpression":
    case "LogicalExpression":
    case "ConditionalExpression":
    case "SequenceExpression":
    case "ObjectPattern":
    case "ArrayPattern":
    case "AssignmentPattern":
    case "RestElement":
      return undefined;
    default:
      return cannot("use classes, imports or tagged templates");
  }
}

/** The parts of a supported node that are evaluated or bound, in the order written. */
export function childrenOf(node: AnyNode): (AnyNode | null)[] {
  switch (node.type) {
    case "TemplateLiteral":
    case "SequenceExpression":
      return node.expressions;
    case "ArrayExpression":
    case "ArrayPattern":
      return node.elements;
    case "ObjectExpression":
    case "ObjectPattern":
      return node.properties;
    case "Property":
      return node.computed ? [node.key, node.value] : [node.value];
    case "SpreadElement":
    case "RestElement":
    case "UnaryExpression":
      return [node.argument];
    case "MemberExpression":
      return node.computed ? [node.object, node.property] : [node.object];
    case "ChainExpression":
      return [node.expression];
    case "CallExpression":
      return [node.callee, ...node.arguments];
    case "BinaryExpression":
    case "LogicalExpression":
    case "AssignmentPattern":
      return [node.left, node.right];
    case "ConditionalExpression":
      return [node.test, node.consequent, node.alternate];
    case "ArrowFunctionExpression":
      return [...node.params, node.body];
    default:
      return [];
  }
}
