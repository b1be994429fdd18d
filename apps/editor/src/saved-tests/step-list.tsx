import { describeStep, type Scenario } from "@signalbox/rehearsal";
import { registry } from "../graph/registry.ts";
import { cn } from "../ui/cn.ts";

function settingsOf({
  alone,
  env = {},
  tables = {},
  calendars = {},
  startsAt,
  mocks = {},
  assume = {},
}: Scenario): string[] {
  return [
    ...(alone ? ["Other pipelines are left out."] : []),
    ...Object.entries(env).map(([name, value]) => `env.${name} is ${JSON.stringify(value)}.`),
    ...(startsAt ? [`The clock starts at ${startsAt}.`] : []),
    ...Object.keys(calendars).map((name) => `It has its own copy of the calendar ${name}.`),
    ...Object.keys(tables).map((name) => `The table ${name} begins with given rows.`),
    ...Object.entries(mocks).map(([node, { error }]) => `Each call of ${node} ${error ? "fails" : "succeeds"}.`),
    ...Object.entries(assume).map(([node, pins]) => `${node} takes ${pins.join(", then ")}, whatever its data.`),
  ];
}

const LONGEST_DATA = 300;

/** A test in plain words. */
export function StepList({ test, failedStep }: { test: Scenario; failedStep?: number | null }) {
  const settings = settingsOf(test);
  return (
    <div className="wrap-anywhere">
      {settings.length > 0 && <p className="px-2 py-1 text-muted text-xs">{settings.join(" ")}</p>}
      <ol aria-label="Steps">
        {test.steps
          .map((step) => describeStep(step, registry))
          .map(({ text, data }, index) => (
            <li key={index} className={cn("flex gap-2 px-2 py-1", index === failedStep && "font-medium text-danger")}>
              <span className="min-w-4 shrink-0 text-right text-muted text-xs tabular-nums leading-5">{index + 1}</span>
              <span className="line-clamp-3 min-w-0">
                {text}{" "}
                <code className="font-normal text-muted text-xs">{JSON.stringify(data)?.slice(0, LONGEST_DATA)}</code>
              </span>
            </li>
          ))}
      </ol>
    </div>
  );
}
