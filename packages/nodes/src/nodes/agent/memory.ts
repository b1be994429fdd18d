import { Fault, LIMITS } from "@signalbox/model";
import type { Settings } from "./config.ts";
import { cutTo, type Message, type ToolResult, withResults } from "./messages.ts";

/** One long text must not push all else out of the memory. */
const LONGEST_TEXT = LIMITS.memoryCharacters / 8;
const sizeOf = (messages: Message[]) => JSON.stringify(messages).length;

export function memoryKey({ memory }: Settings): string | undefined {
  if (memory === undefined) return undefined;
  if (memory === null || String(memory).trim() === "")
    throw new Fault("invalid-key", "The Memory is empty, so all runs that lack it would share one conversation.");
  // It may have been rounded on its way here, and so be another conversation's.
  if (typeof memory === "number" && Math.abs(memory) > Number.MAX_SAFE_INTEGER)
    throw new Fault("invalid-key", "The Memory is too large a number to be sure that it is exact. Give it as text.");
  return String(memory);
}

/** Thinking is left out: no provider needs it once its answer is given, and another model would refuse it. */
function shortened(message: Message): Message {
  if (message.role === "tool") {
    const share = Math.floor(LONGEST_TEXT / message.results.length);
    return { role: "tool", results: message.results.map((one) => ({ ...one, text: cutTo(share, one.text) })) };
  }
  const text = cutTo(LONGEST_TEXT, message.text);
  if (message.role === "user" || !message.toolCalls) return { role: message.role, text };
  const toolCalls = message.toolCalls.map((call) => {
    const input = JSON.stringify(call.input);
    return input.length > LONGEST_TEXT ? { ...call, input: { cut: cutTo(LONGEST_TEXT, input) } } : call;
  });
  return { role: "assistant", text, toolCalls };
}

const UNDONE = "This call was made, and has since been undone.";

const mapResults = (messages: Message[], change: (result: ToolResult) => ToolResult): Message[] =>
  messages.map((message) => (message.role === "tool" ? { ...message, results: message.results.map(change) } : message));

export const withCallUndone = (messages: Message[], call: number): Message[] =>
  mapResults(messages, (one) => (one.call === call ? { id: one.id, name: one.name, call, text: UNDONE } : one));

/** What is remembered of one execution: its prompt, and as many of its latest turns as fit, each with its results. */
export function toRemember(messages: Message[]): Message[] | undefined {
  let calls = 0;
  const all = mapResults(withResults(messages), (result) => ({ ...result, call: calls++ }));
  // A prompt that nothing has come of is likely to be sent again.
  if (all.length < 2) return undefined;
  const prompt = all.slice(0, 1).map(shortened);
  const turns: Message[][] = [];
  let room = LIMITS.memoryCharacters - sizeOf(prompt);
  for (let end = all.length; end > 1; ) {
    const start = end - (all[end - 1]?.role === "tool" ? 2 : 1);
    const turn = all.slice(start, end).map(shortened);
    room -= sizeOf(turn);
    if (room < 0) break;
    turns.push(turn);
    end = start;
  }
  return [...prompt, ...turns.reverse().flat()];
}
