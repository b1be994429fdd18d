/*
 * One Agent at a time speaks in a conversation, and the others wait in line. While it has a speaker, a conversation has
 * a row in `pages`, whose id is the lock for its line and for its memory. The speaker's run notes that it speaks, and
 * gives way when its Agent goes on, fails or is closed, and at the latest when it ends.
 *
 * A branch in line may be one that a speaker's tool call waits for. That speaker then *needs* the conversation, which a
 * further row says for as long as the place is in line. These rows show who would wait in a ring.
 */
import { blaming, parsed } from "../state/damage.ts";
import type { Conversing, WaitPark } from "../state/formats.ts";
import {
  type Change,
  type EditedRun,
  edit,
  findRun,
  type Reading,
  type Run,
  type Transition,
  type Writing,
} from "../state/run.ts";
import { type ParkPlace, workRow } from "../state/work.ts";
import { atOnce, ownerOf, sortable } from "../storage/keys.ts";
import { settle } from "./deliver.ts";
import type { Parked } from "./parks.ts";
import { findWaiter } from "./throttles.ts";

interface Speaking {
  speaker: string;
  /** How many have lined up since it last had no speaker. */
  lined: number;
}

interface PlaceInLine extends ParkPlace {
  /** The ids of the rows that say who needs it. */
  needs?: string[];
}

interface Need {
  conversation: string;
  place: ParkPlace;
}

const needsPrefix = (id: string, speaker: string) => `${id}+${speaker}+`;

function speakingIn(read: Reading, id: string): Speaking | undefined {
  const row = read.table("pages").get(id, id);
  return row && parsed<Speaking>(row);
}

/** The execution that speaks in a conversation, if one does. */
export const speakerIn = (read: Reading, id: string): string | undefined => speakingIn(read, id)?.speaker;

export function beginSpeaking(run: EditedRun, id: string, speaker: string, lined = 0): void {
  run.write.table("pages").insert({ id, body: JSON.stringify({ speaker, lined } satisfies Speaking) });
  run.state.speaking ??= {};
  run.state.speaking[speaker] = id;
}

function letSpeak(write: Writing, id: string, wait: Parked<WaitPark>, lined?: number): void {
  const { execution } = wait.park.conversing as Conversing;
  blaming(wait.run.id, () => {
    beginSpeaking(edit(write, wait.run), id, execution, lined);
    settle(write, wait);
  });
}

function findInLine(read: Reading, place: ParkPlace): Parked<WaitPark> | undefined {
  const wait = findWaiter(read, place);
  return wait?.park.settled ? undefined : wait;
}

/** How many needs one search follows. */
const MOST_NEEDS = 1000;

/** Whether a conversation's speaker waits for this run, itself or through other conversations. */
export function closesRing(read: Reading, { state }: Run, id: string): boolean {
  const { speakers } = state.chain;
  if (!speakers) return false;
  const reached = new Set([id]);
  let left = MOST_NEEDS;
  for (const one of reached) {
    const speaker = speakerIn(read, one);
    if (speaker === undefined) continue;
    if (speakers[speaker]) return true;
    if (left <= 0) continue;
    for (const row of read.table("pages").list({ prefix: needsPrefix(one, speaker), lock: one }, left)) {
      const { conversation, place } = parsed<Need>(row);
      if (!reached.has(conversation) && findInLine(read, place)) reached.add(conversation);
      left--;
    }
  }
  return false;
}

/** Puts a branch that has parked in line. If it is retried, the conversation may have no speaker by now. */
export const awaitTurn =
  (id: string, place: ParkPlace): Transition =>
  (read) => {
    const speaking = speakingIn(read, id);
    const wait = findInLine(read, place);
    if (!wait) return undefined;
    if (!speaking) return (write) => letSpeak(write, id, wait);
    // The rest of the ring has lined up since its Agent looked. It looks again, and fails.
    if (closesRing(read, wait.run, id)) return (write) => blaming(wait.run.id, () => settle(write, wait));
    // A run whose state was damaged has ended without giving way.
    const hasGone = !findRun(read, ownerOf(speaking.speaker))?.live;
    const placeId = `${id}-${sortable(speaking.lined)}`;
    const needs = Object.entries(wait.run.state.chain.speakers ?? {}).flatMap(([speaker, held]) =>
      speakerIn(read, held) === speaker ? needsPrefix(held, speaker) + placeId : [],
    );
    return (write) => {
      const pages = write.table("pages");
      if (hasGone) write.later({ kind: "give-way", id, speaker: speaking.speaker });
      for (const need of needs)
        pages.insert({ id: need, body: JSON.stringify({ conversation: id, place } satisfies Need) });
      pages.insert({ id: placeId, body: JSON.stringify({ ...place, needs } satisfies PlaceInLine) });
      pages.insert({ id, body: JSON.stringify({ ...speaking, lined: speaking.lined + 1 }) });
    };
  };

/** How many places are looked at in one batch. All but the last of them belong to branches that have gone. */
const PLACES_AT_ONCE = 16;

/** Lets the next in line speak. */
export const giveWay =
  (id: string, speaker: string): Transition =>
  (read): Change | undefined => {
    const line = { prefix: `${id}-`, lock: id };
    read.table("pages").wantRange(line, PLACES_AT_ONCE);
    const speaking = speakingIn(read, id);
    if (speaking?.speaker !== speaker) return undefined;
    const rows = read.table("pages").list(line, PLACES_AT_ONCE);
    const index = rows.findIndex((row) => findInLine(read, parsed<ParkPlace>(row)));
    const next = rows[index] && findInLine(read, parsed<ParkPlace>(rows[index]));
    return (write) => {
      for (const row of next ? rows.slice(0, index + 1) : rows)
        for (const gone of [row.id, ...(parsed<PlaceInLine>(row).needs ?? [])]) write.table("pages").remove(gone);
      if (next) letSpeak(write, id, next, speaking.lined);
      else if (rows.length < PLACES_AT_ONCE) write.table("pages").remove(id);
      else write.table("work").insert(workRow(write.newId(), atOnce(write.now), { kind: "give-way", id, speaker }));
    };
  };
