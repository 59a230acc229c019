import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { build, visit } from "./harness.js";

const root = mkdtempSync(join(tmpdir(), "trebejo-"));
cpSync(new URL("../constructs.md", import.meta.url), join(root, "content/a.md"));
const site = build(root);
after(() => rmSync(root, { recursive: true }));

const onSheet = (name, use) =>
  test(name, () =>
    visit(site, "a.html", { viewport: { width: 360, height: 740 } }, async (page) => {
      await page.evaluate(() => document.fonts.ready);
      await use(page);
    }));

onSheet("lines, wide accents and large operators stretch", async (page) => {
  const size = (locator) => locator.first().boundingBox();
  for (const [parent, text, side] of [["mover", "z+w", "borderTopStyle"], ["munder", "a+b", "borderBottomStyle"]]) {
    const base = page.locator(`#eq-a ${parent}`, { hasText: text }).locator("> :first-child");
    assert.equal(await base.evaluate((element, side) => getComputedStyle(element)[side], side), "solid");
  }
  // An accent's box keeps its own width, so only the pixels over the start of its base tell.
  const accented = page.locator("#eq-a mover", { hasText: "ABC" }).first();
  await accented.scrollIntoViewIfNeeded();
  const box = await size(accented);
  const start = () => page.screenshot({ clip: { ...box, width: box.width / 5 } });
  const before = await start();
  await accented.locator("> mo").evaluate((accent) => (accent.style.visibility = "hidden"));
  assert.notDeepEqual(await start(), before);
  assert.ok((await size(page.locator("mo", { hasText: "⋃" }))).height > 25);
});

onSheet("a cancelled term is struck through", async (page) => {
  const stroke = page.locator(".menclose-downdiagonalstrike").first();
  assert.match(await stroke.evaluate((element) => `${getComputedStyle(element).backgroundColor} ${getComputedStyle(element).clipPath}`), /^rgb\(.*polygon/);
  assert.ok((await stroke.boundingBox()).width > 30);
});

onSheet("no formula widens a phone's page, or leaves its comma to the next line", async (page) => {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  const tied = page.locator(".prose > p > .nowrap", { hasText: "f(n)," }).first();
  assert.equal(await tied.evaluate((element) => getComputedStyle(element).whiteSpace), "nowrap");
});

onSheet("a solution is folded, and open in print", async (page) => {
  const isShown = () => page.locator(".solution p").evaluate((element) => element.checkVisibility());
  assert.equal(await isShown(), false);
  await page.emulateMedia({ media: "print" });
  assert.equal(await isShown(), true);
});
