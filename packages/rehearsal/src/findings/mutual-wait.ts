import { closure } from "@signalbox/engine";
import type { PipelineNode } from "@signalbox/model";
import type { Fact } from "../explore/results.ts";
import { Outline } from "../in-memory/outline.ts";
import { everyFile, type Subject } from "../in-memory/subject.ts";

interface Member {
  id: string;
  outline: Outline;
  /** The nodes that it comes to if no wait times out. */
  reached: Set<string>;
}

/** A node that cannot go on, and what it needs: signals, or the end of other pipelines' runs. */
interface Blocked {
  member: Member;
  node: string;
  signals: string[];
  runs: Member[];
}

const usesOf = (outline: Outline, node: string, ...roles: string[]): string[] =>
  (outline.definition(node).signals?.(outline.node(node).config ?? {}) ?? []).flatMap(({ role, signal }) =>
    roles.includes(role) ? signal : [],
  );

const emittedAt = ({ outline }: Member, nodes: Iterable<string>): string[] =>
  [...nodes].flatMap((node) => usesOf(outline, node, "emit"));

/** Lets every pipeline go as far as it can with no timeout, and gives the nodes at which they are stuck then. */
function blockedNodes(members: Member[]): Blocked[] {
  const promised = new Set(members.flatMap((member) => emittedAt(member, member.outline.nodes.keys())));
  const sent = new Set<string>();
  const ending = new Set<Member>();
  const needsOf = (member: Member, node: PipelineNode): Blocked | undefined => {
    const { config = {} } = node;
    const { calledPipelines, waitsFor, awaitsRunById } = member.outline.definition(node.id);
    const awaited = usesOf(member.outline, node.id, "wait", "catch");
    const signals = awaited.filter((signal) => promised.has(signal) && !sent.has(signal));
    const starts = (other: Member) =>
      calledPipelines
        ? calledPipelines(config).some(({ pipeline, awaited }) => awaited && pipeline === other.id)
        : config.waitForCompletion === true && other.outline.signalsWithRole("start").includes(String(config.signal));
    const runs = members.filter((other) => !ending.has(other) && starts(other));
    const hasOtherWay = waitsFor === "first" && (signals.length < awaited.length || awaitsRunById?.(config));
    return hasOtherWay || signals.length + runs.length === 0 ? undefined : { member, node: node.id, signals, runs };
  };
  for (;;) {
    const progress = sent.size + ending.size;
    const blocked = members.flatMap((member) => {
      const { outline } = member;
      const stuck: Blocked[] = [];
      member.reached = closure(
        outline.entries.map(({ id }) => id),
        (id) => {
          const needs = needsOf(member, outline.node(id));
          if (needs) stuck.push(needs);
          return outline.targets(id, (pin) => (needs ? pin === "waiting" : pin !== "timeout"));
        },
      );
      for (const signal of emittedAt(member, member.reached)) sent.add(signal);
      if (stuck.length === 0 || [...member.reached].some((id) => outline.definition(id).completesRun))
        ending.add(member);
      return stuck;
    });
    if (sent.size + ending.size === progress) return blocked;
  }
}

/**
 * The waits of the rehearsed pipeline that only a timeout can end, because what they need comes from another pipeline
 * only after that one has had something that comes after them. It looks at all the pipelines given, whoever starts them.
 */
export function mutualWaits(subject: Subject): Fact[] {
  const sound = [...everyFile(subject)].filter(([, { nodes }]) =>
    nodes.every(({ type }) => subject.registry.has(type)),
  );
  if (sound.length < 2) return [];
  const blocked = blockedNodes(
    sound.map(([id, file]) => ({ id, outline: new Outline(file, subject.registry), reached: new Set() })),
  );
  const withheld = new Map(
    blocked.map((one) => [one, emittedAt(one.member, one.member.outline.from(one.member.outline.targets(one.node)))]),
  );
  const awaitedBy = ({ signals, runs }: Blocked) =>
    blocked.filter((other) => runs.includes(other.member) || withheld.get(other)?.some((one) => signals.includes(one)));
  const need = ({ signals, runs }: Blocked) => signals[0] ?? `a run of ${runs[0]?.id}`;
  return blocked.flatMap((one) => {
    if (one.member.id !== subject.id) return [];
    const other = [...closure(awaitedBy(one), awaitedBy)].find(
      (next) => next.member !== one.member && closure([next], awaitedBy).has(one),
    );
    if (!other) return [];
    const cause = `${one.member.outline.quoted(one.node)} waits for ${need(one)}, while ${other.member.outline.quoted(other.node)} in ${other.member.id} waits for ${need(other)}.`;
    const message = `${cause} Each comes only after the other, so only a timeout ends this. Send before waiting, or from the Waiting pin.`;
    return { code: "pipelines-wait-on-each-other" as const, pipeline: subject.id, node: one.node, message };
  });
}
