// zod would try `new Function`, which the content security policy reports as a breach. It takes its settings
// from this global when it loads, so they can be made without bringing zod into the first chunk.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
