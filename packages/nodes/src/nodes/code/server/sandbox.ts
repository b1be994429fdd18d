import variant from "@jitl/quickjs-wasmfile-release-sync";
import { LIMITS } from "@signalbox/model/limits";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  Scope,
} from "quickjs-emscripten-core";
import { asFunction } from "../syntax.ts";
import { CODE_FILE, HARNESS } from "./harness.ts";
import type { Job, Outcome } from "./messages.ts";
import { compareTexts, createHost } from "./platform/host.ts";
import { PLATFORM_PARTS, platformFor } from "./platform/platform.ts";

/** Takes a line of the log, and says whether there is room for another. */
type Write = (line: string) => boolean;

const PAGE_BYTES = 65_536;
/** Enough for most code. Pages that it never touches cost nothing. */
const INITIAL_BYTES = 40 * 2 ** 20;
const STACK_BYTES = 2 ** 20;
const LONGEST_MESSAGE = 10_000;

// QuickJS's own memory limit misses most allocations in this build; a memory that cannot grow misses none.
const memory = new WebAssembly.Memory({ initial: INITIAL_BYTES / PAGE_BYTES, maximum: LIMITS.codeBytes / PAGE_BYTES });
const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: memory }));

/** WebAssembly memory never shrinks, so a worker that has needed much is not worth keeping. */
export const hasGrown = (): boolean => memory.buffer.byteLength > INITIAL_BYTES;

export const OUT_OF_MEMORY = "The code needed more than 128 MB of memory.";

function describeThrown(thrown: { name?: string; message?: string; stack?: string } | null, code: string): string {
  // With no memory left even for an error, QuickJS throws null.
  if (thrown?.message === "out of memory" || (!thrown?.name && hasGrown())) return OUT_OF_MEMORY;
  if (!thrown?.name) return `The code threw ${JSON.stringify(thrown)}.`;
  const text = `${thrown.name}: ${thrown.message}`.slice(0, LONGEST_MESSAGE);
  const line = thrown.stack?.split(`${CODE_FILE}:`, 2)[1];
  return line ? `${text} (line ${Math.min(Number.parseInt(line, 10), code.split("\n").length)})` : text;
}

function addPlatform(scope: Scope, context: QuickJSContext, code: string): void {
  const source = platformFor(code);
  if (!source) return;
  const host = createHost();
  const text = (handle: QuickJSHandle) => context.getString(handle);
  const functions = [
    context.newFunction("host", (request) => context.newString(host(text(request)))),
    // Sorting calls it so often that JSON on the way would double the time.
    context.newFunction("compare", (recipe, a, b) => context.newNumber(compareTexts(text(recipe), text(a), text(b)))),
    context.newFunction("compile", (part) => context.evalCode(PLATFORM_PARTS[text(part)] ?? "", "platform.js")),
  ].map((handle) => scope.manage(handle));
  const setUp = scope.manage(context.evalCode(source, "platform.js").unwrap());
  scope.manage(context.callFunction(setUp, context.undefined, functions).unwrap());
}

/** QuickJS learns the local zone by calling this method of ours, and a thread cannot have a `TZ` of its own. */
function inUtc<Result>(run: () => Result): Result {
  const { getTimezoneOffset } = Date.prototype;
  Date.prototype.getTimezoneOffset = () => 0;
  try {
    return run();
  } finally {
    Date.prototype.getTimezoneOffset = getTimezoneOffset;
  }
}

function runIn(scope: Scope, { code, input }: Job, write: Write): Outcome {
  const runtime = scope.manage(quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }));
  const context = scope.manage(runtime.newContext());
  const failure = (error: QuickJSHandle) => ({ fault: describeThrown(context.dump(scope.manage(error)), code) });

  addPlatform(scope, context, code);
  const writer = scope.manage(
    context.newFunction("write", (line) => (write(JSON.parse(context.getString(line))) ? context.true : context.false)),
  );
  const harness = scope.manage(context.evalCode(HARNESS, "harness.js").unwrap());
  const call = scope.manage(context.callFunction(harness, context.undefined, writer).unwrap());
  const compiled = context.evalCode(asFunction(code), CODE_FILE, { type: "global" });
  if (compiled.error) return failure(compiled.error);

  const parts = [compiled.value, context.newString(input)].map((handle) => scope.manage(handle));
  const called = context.callFunction(call, context.undefined, parts);
  if (called.error) return failure(called.error);
  const promise = scope.manage(called.value);
  while (runtime.hasPendingJob()) {
    const jobs = runtime.executePendingJobs();
    if (jobs.error) return failure(jobs.error);
  }

  const state = context.getPromiseState(promise);
  if (state.type === "rejected") return failure(state.error);
  if (state.type === "pending") return { fault: "The code awaits a promise that nothing will ever settle." };
  return { result: context.getString(scope.manage(state.value)) };
}

/** Runs the code in a runtime of its own, which can reach nothing but `write` and the platform's calculations. */
export function runCode(job: Job, write: Write): Outcome {
  const scope = new Scope();
  const outcome = inUtc(() => runIn(scope, job, write));
  // Freeing a runtime aborts if the memory grew during a promise job. The worker is about to end in that case anyway.
  if (!hasGrown()) scope.dispose();
  return outcome;
}
