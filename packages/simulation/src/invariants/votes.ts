import { indexKey, ownerOf } from "@signalbox/engine";
import type { JournalEntry } from "@signalbox/model";
import type { Vote } from "@signalbox/nodes";
import type { Situation } from "../situation.ts";
import { insist } from "./broken.ts";
import type { Journal } from "./journals.ts";

const isUnique = (names: string[]) => new Set(names).size === names.length;

function checkQuestion(opened: JournalEntry, entries: JournalEntry[]): void {
  const own = entries.filter(({ park }) => park === opened.park);
  const {
    needs,
    rejections,
    except = [],
  } = opened.input as { needs: number | "all"; rejections: number; except?: string[] };
  const asked = opened.output?.people as string[];
  const votes = own.flatMap(({ kind, output }) => (kind === "decision" ? (output as Vote) : []));
  const handed = own.flatMap(({ kind, output }) =>
    kind === "handed-on" ? (output as { from: string; to: string }) : [],
  );
  const holders = [...asked, ...handed.map(({ to }) => to)];
  const deputies = votes.flatMap(({ by, onBehalfOf }) => (onBehalfOf ? by : []));
  const spent = [...votes.map(({ by, onBehalfOf = by }) => onBehalfOf), ...handed.map(({ from }) => from)];
  insist(
    isUnique([...holders, ...deputies, ...except]) && isUnique(spent) && spent.every((one) => holders.includes(one)),
    "one vote for each person",
    () => own,
  );

  const needed = needs === "all" ? asked.length : needs;
  const outcomeOf = (some: Vote[]) => {
    const against = some.filter(({ approved }) => !approved).length;
    if (some.length - against >= needed) return "approved";
    return against >= rejections || asked.length - against < needed ? "rejected" : undefined;
  };
  const step = own.find(({ kind }) => kind === "step");
  const outcome = step?.pin === "approved" || step?.pin === "rejected" ? step.pin : undefined;
  const inTime = own.every(({ kind, at }, index) => {
    const deadline = own.slice(0, index).findLast((entry) => entry.deadline)?.deadline ?? "";
    return kind !== "decision" || at < deadline;
  });
  const isShown = !outcome || JSON.stringify(step?.output?.decisions) === JSON.stringify(votes);
  insist(
    inTime && isShown && !outcomeOf(votes.slice(0, -1)) && (!step || outcome === outcomeOf(votes)),
    "no outcome without its votes",
    () => own,
  );
}

export function checkVotes({ disk }: Situation, { run, entries }: Journal): void {
  const questions = entries.filter(({ kind, output }) => kind === "wait" && output?.people);
  if (questions.length === 0) return;
  for (const opened of questions) checkQuestion(opened, entries);
  const audited = disk
    .rows("audit")
    .filter(({ action, target }) => action === "decide-task" && target === indexKey(run.id));
  const decisions = entries.filter(({ kind }) => kind === "decision");
  insist(audited.length === decisions.length, "each decision is in the audit log", () => [audited, decisions]);
  const open = disk.rows("tasks").filter(({ id, status }) => ownerOf(id) === run.id && status === "open");
  insist(run.status === "failed" || open.length === 0, "nothing is left over", () => open);
}
