import { checkPipeline, NODE_DEFINITIONS } from "@signalbox/nodes";
import { declarationsOf, type Exploration, explore, type Outcome } from "@signalbox/rehearsal";
import { counted } from "../../counted.ts";
import { problemLine } from "../files.ts";
import { readJsonOption } from "../json-option.ts";
import { print, printJson, warn } from "../terminal.ts";
import { readSubject } from "./subject.ts";

export interface ExploreFlags {
  payload?: string;
  effort?: number;
  strict?: boolean;
  json?: boolean;
}

const MOST_OUTCOMES = 50;
const LONGEST_RESULT = 200;

function outcomeLines({ summary, output, error }: Outcome): string[] {
  const result = error?.message ?? (output === null ? "" : JSON.stringify(output));
  const brief = result.length > LONGEST_RESULT ? `${result.slice(0, LONGEST_RESULT)}…` : result;
  return [`  ${summary}`, ...(brief ? [`      ${brief}`] : [])];
}

function inWords({ outcomes, findings, complete, gaps, assumptions }: Exploration): string[] {
  const more = outcomes.length - MOST_OUTCOMES;
  const sections = [
    [
      `${counted(outcomes.length, "outcome")}:`,
      ...outcomes.slice(0, MOST_OUTCOMES).flatMap(outcomeLines),
      ...(more > 0 ? [`  and ${more} more, which --json lists`] : []),
    ],
    [
      findings.length === 0 ? "No findings." : `${counted(findings.length, "finding")}:`,
      ...findings.flatMap(({ code, message, summary }) => [
        `  ${message} [${code}]`,
        ...(summary ? [`      When: ${summary}`] : []),
      ]),
    ],
    [complete ? "Every path was tried." : "Not every path was tried:", ...gaps.map((gap) => `  ${gap}`)],
    assumptions.length > 0 ? ["Assumed:", ...assumptions.map((one) => `  ${one}`)] : [],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? ["", ...lines] : [])).slice(1);
}

/** Says whether it went well. */
export async function exploreFile(path: string, others: string[], flags: ExploreFlags): Promise<boolean> {
  const payload = await readJsonOption("payload", flags.payload);
  const subject = await readSubject(path, others);
  const problems = checkPipeline(subject.file, declarationsOf(subject), NODE_DEFINITIONS);
  if (problems.length > 0) {
    for (const problem of problems) warn(problemLine(path, problem));
    return false;
  }
  const exploration = await explore(subject, { payload, effort: flags.effort });
  const brief = <Shown extends Pick<Outcome, "events">>(shown: Shown) => ({
    ...shown,
    events: shown.events.map(({ kind, text, node, at, assumed }) => ({
      kind,
      text,
      node,
      at,
      assumed: assumed.map((one) => one.text),
    })),
  });
  const { outcomes, findings, samples: _samples, ...rest } = exploration;
  if (flags.json) printJson({ outcomes: outcomes.map(brief), findings: findings.map(brief), ...rest });
  else print(...inWords(exploration));
  return !flags.strict || findings.length === 0;
}
