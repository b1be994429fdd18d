import { createHmac } from "node:crypto";
import { isStale } from "../documents.ts";
import { draftWrites, scenariosId, summaryOf } from "../pipelines/drafts.ts";
import type { Services } from "../services.ts";

const INSTALLATION = "server/installation";

interface Installation {
  createdAt: string;
  /** Tells whether a later start has the same secret key. */
  keyCheck: string;
}

/** Of instances that start together, the one that writes the record adds the examples. */
async function install({ documents, engine }: Services, keyCheck: string): Promise<void> {
  const examples = (await import("@signalbox/nodes/examples")).TEMPLATES.filter(({ seeded }) => seeded);
  const { testsOfExample } = await import("@signalbox/rehearsal/examples");
  const record: Installation = { createdAt: new Date().toISOString(), keyCheck };
  const drafts = examples.flatMap(({ id, file }) => [
    ...draftWrites(summaryOf(id, file), file, 0),
    { id: scenariosId(id), value: testsOfExample(id) },
  ]);
  try {
    await documents.write([{ id: INSTALLATION, value: record, ifRevision: 0 }, ...drafts]);
  } catch (error) {
    if (isStale(error)) return;
    throw error;
  }
  for (const { id, file } of examples) await engine.publish(id, file, { kind: "server" });
}

/**
 * Sets up a new database; for one that is not new, warns if it was set up with another secret key. Gives the time at
 * which it was set up.
 */
export async function recognizeDatabase(services: Services): Promise<string | undefined> {
  const { documents, secretKey, log } = services;
  const keyCheck = createHmac("sha256", secretKey).update("key check").digest("hex").slice(0, 16);
  if (!services.options.paused && !(await documents.get(INSTALLATION))) await install(services, keyCheck);
  const installation = await documents.get<Installation>(INSTALLATION);
  if (installation && installation.value.keyCheck !== keyCheck) {
    log.warn(
      "This database was set up with another secret key, so the secrets and links made with that key do not work here. " +
        "Give every instance the same SIGNALBOX_SECRET_KEY.",
    );
  }
  return installation?.value.createdAt;
}
