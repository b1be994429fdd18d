import variant from "@jitl/quickjs-wasmfile-release-sync";
import { LIMITS } from "@signalbox/model/limits";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSHandle, Scope } from "quickjs-emscripten-core";
import { asFunction, CODE_FILE, HARNESS } from "./harness.ts";
import type { Job, Outcome } from "./messages.ts";

const PAGE_BYTES = 65_536;
/** What the WebAssembly module asks for. */
const INITIAL_BYTES = 16 * 2 ** 20;
const STACK_BYTES = 2 ** 20;
const LONGEST_MESSAGE = 10_000;

// QuickJS's own memory limit misses most allocations in this build; a memory that cannot grow misses none.
const memory = new WebAssembly.Memory({ initial: INITIAL_BYTES / PAGE_BYTES, maximum: LIMITS.codeBytes / PAGE_BYTES });
const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: memory }));

/** WebAssembly memory never shrinks, so a worker that has needed much is not worth keeping. */
export const hasGrown = (): boolean => memory.buffer.byteLength > 2 * INITIAL_BYTES;

export const OUT_OF_MEMORY = "The code needed more than 128 MB of memory.";

function describeThrown(thrown: { name?: string; message?: string; stack?: string } | null, code: string): string {
  // With no memory left even for an error, QuickJS throws null.
  if (thrown?.message === "out of memory" || (!thrown?.name && hasGrown())) return OUT_OF_MEMORY;
  if (!thrown?.name) return `The code threw ${JSON.stringify(thrown)}.`;
  const text = `${thrown.name}: ${thrown.message}`.slice(0, LONGEST_MESSAGE);
  const line = thrown.stack?.split(`${CODE_FILE}:`, 2)[1];
  return line ? `${text} (line ${Math.min(Number.parseInt(line, 10), code.split("\n").length)})` : text;
}

/** Runs the code in a runtime of its own, which can reach nothing but `write`. */
export function runCode({ code, input }: Job, write: (line: string) => boolean): Outcome {
  return Scope.withScope((scope) => {
    const runtime = scope.manage(quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }));
    const context = scope.manage(runtime.newContext());
    const failure = (error: QuickJSHandle) => ({ fault: describeThrown(context.dump(scope.manage(error)), code) });

    const writer = scope.manage(
      context.newFunction("write", (line) =>
        write(JSON.parse(context.getString(line))) ? context.true : context.false,
      ),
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
  });
}
