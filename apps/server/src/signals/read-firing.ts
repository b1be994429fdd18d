import type { Engine } from "@signalbox/engine";
import { type Firing, notFound } from "@signalbox/model";

export async function readFiring(engine: Engine, id: string): Promise<Firing> {
  const firing = await engine.read.firing(id);
  if (!firing) throw notFound("firing", id);
  return firing;
}
