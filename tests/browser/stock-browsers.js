// Playwright cannot drive a stock Firefox and turns the back/forward cache off, so these use Puppeteer.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import puppeteer from "puppeteer-core";

import { CHROMIUM, FIREFOX } from "./harness.js";

const chromium = (...args) => ({ executablePath: CHROMIUM, args: [...args, "--disable-background-networking", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])] });
const firefox = (cached) => ({ browser: "firefox", executablePath: FIREFOX, extraPrefsFirefox: { "browser.sessionhistory.max_total_viewers": cached } });
export const UNCACHED = { "Chromium without the cache": chromium("--disable-back-forward-cache"), "Firefox without the cache": firefox(0) };
export const ALL = { "Chromium with the cache": chromium(), "Firefox with the cache": firefox(5), ...UNCACHED };

/** Declares the same tests for each browser. `declare` is given a `test` whose body gets a new page. */
export function inEach(browsers, declare) {
  for (const [title, options] of Object.entries(browsers)) {
    describe(title, () => {
      let browser;
      before(async () => (browser = await puppeteer.launch({ ...options, defaultViewport: { width: 500, height: 740 } })));
      after(() => browser.close());
      declare((name, use) =>
        test(name, async () => {
          const page = await browser.newPage();
          await use(page).finally(() => page.close());
        }));
    });
  }
}

export const text = (page, selector) => page.$eval(selector, (element) => element.innerText);
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** Waits by asking, since a page that comes from the cache fires no load event. */
export async function until(page, condition, argument) {
  for (let tries = 0; tries < 200; tries++) {
    await pause(100);
    if (await page.evaluate(condition, argument).catch(() => false)) return;
  }
  assert.fail(`${condition} never held for ${argument}`);
}

export const arrive = (page, name) => until(page, (name) => location.pathname.endsWith(name) && document.readyState === "complete", name);
export const follow = (page, selector) => page.$eval(selector, (link) => void setTimeout(() => link.click()));
export const goBack = (page) => page.evaluate(() => void setTimeout(() => history.back()));

export async function leaveAndReturn(page, name, meanwhile = () => {}) {
  await follow(page, ".brand");
  await arrive(page, "index.html");
  await meanwhile();
  await goBack(page);
  await arrive(page, name);
}

/** The centre of an element on the screen, or another share of its box. */
export const placeOf = (page, selector, across = 0.5, down = 0.5) =>
  page.$eval(selector, (element, across, down) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width * across, y + height * down];
  }, across, down);

/** Presses the mouse at one place and lets go at another. */
export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}
