import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";
import type { TestServer } from "./server.ts";

export type { Locator, Page } from "playwright-core";

export interface PageOptions extends BrowserContextOptions {
  /** Signs in with this token in place of the admin's; null stays signed out. */
  token?: string | null;
}

/** This list takes the place of Playwright's own. */
const UNWANTED_FEATURES = [
  // Each window would start two more renderers for its address bar.
  ...["PreloadTopChromeWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "AimEnabled"],
  // These reach for the network.
  ...[
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    "Translate",
  ],
  // These change how a page loads or closes under Playwright.
  ...["AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose"],
  ...["HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades", "PaintHolding", "ThirdPartyStoragePartitioning"],
];

export function launchChromium(): Promise<Browser> {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = candidates.find(existsSync);
  if (!executablePath) throw new Error("These tests need `chromium` on the PATH.");
  return chromium.launch({ executablePath, args: [`--disable-features=${UNWANTED_FEATURES.join(",")}`] });
}

/**
 * One Chromium for all the tests of a file: `const open = browserForFile(server)`, at its top. Each `await open(path)`
 * gives a signed-in page with storage of its own. An uncaught error on it, or a breach of the content security
 * policy, fails the test.
 */
export function browserForFile(server: TestServer): (path: string, options?: PageOptions) => Promise<Page> {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (path, { token = server.token, ...options } = {}) => {
    browser ??= launchChromium();
    const context = await (await browser).newContext({
      baseURL: server.url,
      viewport: { width: 1440, height: 900 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    context.setDefaultTimeout(20_000);
    const errors: Error[] = [];
    context.on("weberror", (failure) => errors.push(failure.error()));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) errors.push(new Error(message.text()));
    });
    onTestFinished(async () => {
      await context.close();
      if (errors[0]) throw errors[0];
    });
    if (token !== null) await context.request.post("/api/sign-in", { headers: { authorization: `Bearer ${token}` } });
    const page = await context.newPage();
    await page.goto(path);
    return page;
  };
}
