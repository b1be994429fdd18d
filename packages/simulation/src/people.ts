/* Ask People: the accounts, the node's config, and what people do with their tasks. */
import { type Engine, type TaskRow, taskIn } from "@signalbox/engine";
import { type JsonObject, personActor } from "@signalbox/model";
import type { Chance } from "./chance.ts";

const BOARD = ["ann@x.org", "bob@x.org", "cat@x.org"];
const EVERYONE = [...BOARD, "dan@x.org", "eve@x.org"];

/** Dan is the deputy of both Ann and Bob, and Ann is Cat's. */
export async function addPeople(engine: Engine): Promise<void> {
  for (const address of EVERYONE)
    await engine.changeAccount({ address, change: () => ({ groups: BOARD.includes(address) ? ["board"] : [] }) });
  const always = { from: "1970-01-01T00:00:00Z", until: "2100-01-01T00:00:00Z" };
  for (const [index, deputy] of ["dan@x.org", "dan@x.org", "ann@x.org"].entries())
    await engine.setAbsence(BOARD[index] as string, { ...always, deputy });
}

export const ASK_PINS = ["approved", "approved", "rejected", "timeout", "notify", "notify"];

export const questionFor = (chance: Chance): JsonObject => ({
  people: ["board", ...(chance.oneIn(2) ? [chance.pick(EVERYONE)] : [])],
  title: "May we?",
  needs: chance.pick([1, 2, 2, "all"]),
  rejections: chance.between(1, 3),
  ...chance.sometimes(3, { except: [chance.pick(EVERYONE)] }),
  ...chance.sometimes(3, { remind: { value: 8, unit: "seconds" } }),
});

/** A few acts on tasks, open or not, by their owners and by others. */
export function actsOnTasks(
  engine: Engine,
  chance: Chance,
  rows: readonly TaskRow[],
): [what: string, reply: Promise<unknown>][] {
  const tasks = rows.map(taskIn);
  return Array.from({ length: tasks.length > 0 ? chance.between(1, 4) : 0 }, () => {
    const { id, person: owner } = chance.pick(tasks);
    const other = chance.pick(EVERYONE);
    if (chance.oneIn(5)) return [`${id} goes to ${other}`, engine.reassign(id, other, personActor(owner))];
    const [person, approved] = [chance.pick([owner, owner, other, "dan@x.org"]), !chance.oneIn(4)];
    return [`${person} decides ${id}: ${approved}`, engine.decide(id, { approved }, { person })];
  });
}
