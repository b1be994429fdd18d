import axe from "axe-core";
import type { Page } from "playwright-core";

/** What axe finds serious or critical on the page as it is now, each as its rule and the element at fault. */
export async function seriousFaults(page: Page, within = "html"): Promise<string[]> {
  await page.evaluate(`globalThis.axe ? null : (() => {${axe.source}})()`);
  const { violations } = await page.evaluate<axe.AxeResults>(
    `axe.run(${JSON.stringify(within)}, { resultTypes: ["violations"] })`,
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}
