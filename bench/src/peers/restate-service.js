// Runs beside the installed peers, outside the workspace.
import { createServer } from "node:http2";

// The SDK needs this, and Node 20 lacks it.
Promise.withResolvers ??= () => {
  const parts = {};
  parts.promise = new Promise((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};
const restate = await import("@restatedev/restate-sdk");

const cycle = restate.workflow({
  name: "cycle",
  handlers: {
    run: async (context) => await context.promise("paid"),
    signal: restate.handlers.workflow.shared((context, payload) => context.promise("paid").resolve(payload)),
  },
});

const steps = restate.service({
  name: "steps",
  handlers: {
    async run(context, count) {
      let sum = 0;
      for (let step = 0; step < count; step++) sum = await context.run(() => sum + 1);
      return sum;
    },
  },
});

const handler = restate.createEndpointHandler({ services: [cycle, steps] });
createServer(handler).listen(Number(process.env.PORT), "127.0.0.1");
