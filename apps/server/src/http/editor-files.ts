import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import { Fault } from "@signalbox/model";
import { Hono } from "hono";
import { compress } from "hono/compress";
import type { Env } from "./handler.ts";
import { PAGE_HEADERS } from "./headers.ts";
import { problemReply } from "./problem.ts";

/** Seen from the bundle, whose chunks all lie in apps/server/dist. */
const root = fileURLToPath(new URL("../../editor/dist", import.meta.url));

/** The built editor. Any path that is no file is one of its pages. */
export function editorFiles(): Hono<Env> {
  const app = new Hono<Env>();
  if (!existsSync(root)) {
    return app.get("*", () =>
      problemReply(new Fault("not-found", "The editor is not built. Run `npm run build`.", 404)),
    );
  }
  app.use(compress(), async (c, next) => {
    await next();
    for (const [name, value] of Object.entries(PAGE_HEADERS)) c.header(name, value);
    // An asset's name holds a hash of its content.
    const lasting = c.res.ok && c.req.path.startsWith("/assets/");
    c.header("cache-control", lasting ? "public, max-age=31536000, immutable" : "no-cache");
    c.header("vary", "Accept-Encoding");
  });
  app.get("*", serveStatic({ root }));
  app.get("/assets/*", (c) => c.notFound());
  return app.get("*", serveStatic({ root, path: "index.html" }));
}
