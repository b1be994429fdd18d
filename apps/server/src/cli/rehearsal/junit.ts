export interface Suite {
  file: string;
  cases: { name: string; seconds: number; failure: string | null }[];
}

/** XML has no way at all to write most control characters, or half of a surrogate pair. */
const escaped = (text: string): string =>
  text.replace(/[^\P{Cc}\t\n]|[\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD").replace(/[<>&"]/g, (one) => `&#${one.charCodeAt(0)};`);

function totals(cases: Suite["cases"]): string {
  const failures = cases.filter(({ failure }) => failure !== null).length;
  const seconds = cases.reduce((sum, one) => sum + one.seconds, 0);
  return `tests="${cases.length}" failures="${failures}" time="${seconds.toFixed(3)}"`;
}

export function junitReport(suites: Suite[]): string {
  const lines = suites.flatMap(({ file, cases }) => [
    `  <testsuite name="${escaped(file)}" ${totals(cases)}>`,
    ...cases.map(({ name, seconds, failure }) => {
      const head = `    <testcase classname="${escaped(file)}" name="${escaped(name)}" time="${seconds.toFixed(3)}"`;
      if (failure === null) return `${head}/>`;
      return `${head}><failure message="${escaped(failure.split("\n")[0] ?? "")}">${escaped(failure)}</failure></testcase>`;
    }),
    "  </testsuite>",
  ]);
  const all = totals(suites.flatMap(({ cases }) => cases));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="signalbox" ${all}>`,
    ...lines,
    "</testsuites>\n",
  ].join("\n");
}
