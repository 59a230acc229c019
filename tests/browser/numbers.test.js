import assert from "node:assert/strict";
import { test } from "node:test";

import { FROM_DISK, FROM_SERVER, visit } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const SHARE = '[data-fact="chess.census.always / chess.census.total"]';

const isInSight = (element) =>
  element.evaluate((found) => {
    const { top, bottom, left } = found.getBoundingClientRect();
    const floor = document.querySelector(".inspector:not([hidden])")?.getBoundingClientRect().top ?? innerHeight;
    return top >= 0 && bottom <= floor && left >= 0 && left < innerWidth;
  });

for (const base of [FROM_DISK, FROM_SERVER]) {
  test(`on a phone, a number leads to its proof and back (${base.slice(0, 4)})`, () =>
    visit(base, "maharajah.html#censo", PHONE, async (page) => {
      await page.locator(".origins-switch").tap();
      await page.locator(SHARE).evaluate((number) => scrollBy(0, number.getBoundingClientRect().top - innerHeight + 215));
      await page.locator(SHARE).dispatchEvent("click");
      assert.match(await page.locator(".inspector [role=status]").textContent(), /redondeado\. 19\s206 de 19\s682/);
      assert.ok(await isInSight(page.locator(SHARE)));

      await page.getByRole("link", { name: "Ver su fila" }).tap();
      assert.match(await page.locator("li:target").innerText(), /^97,6\s%[^]*Segunda prueba/);
      assert.ok(await isInSight(page.locator("li:target")));
      await page.goBack();
      await page.locator(`${SHARE}.inspected`).waitFor();
      await page.goForward();
      await page.locator("li:target .kind a").tap();
      await page.waitForURL(/maharajah/);
      assert.ok(await isInSight(page.locator(`${SHARE}:target`)));
    }));
}

test("the verdicts fit one screen, and the filter finds a number however it is grouped", () =>
  visit(FROM_DISK, "numeros.html", PHONE, async (page) => {
    assert.ok(await isInSight(page.locator(".verdicts")));
    for (const [wanted, first] of [["19.206", /Dar mate/], ["FALSO", /^3 \+ 1 \+ 1 = 7/], ["orbitas cortas:", /^9/], ["cortas: 9 órbitas", /^9/]]) {
      await page.getByRole("searchbox").fill(wanted);
      assert.match(await page.locator(".ledger li:visible").first().innerText(), first);
    }
  }));

test("every row's link shows its number, or the figure that has redrawn it", () =>
  visit(FROM_DISK, "numeros.html", PHONE, async (page) => {
    const links = await page.locator(".ledger .kind a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    for (const name of ["maharajah.html", "nim.html", "hanoi.html"]) {
      await page.goto(FROM_DISK + name);
      const ids = links.filter((link) => link.startsWith(`${name}#`)).map((link) => link.split("#")[1]);
      const lost = await page.evaluate((ids) => ids.filter((id) => !document.getElementById(id)?.getClientRects().length), ids);
      assert.ok(lost.length * 10 < ids.length, `${lost.length} of ${ids.length}`);
      for (const id of lost.slice(0, 3)) {
        await page.goto("about:blank");
        await page.goto(`${FROM_DISK}${name}#${id}`);
        assert.ok(await page.evaluate(() => document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest("figure")), id);
      }
    }
  }));

test("the view follows the reader, and owns up to what a script has drawn", () =>
  visit(FROM_DISK, "hanoi.html", PHONE, async (page) => {
    const answer = () => page.locator(".inspector [role=status]").textContent();
    await page.getByRole("button", { name: "Ver de dónde sale cada número" }).tap();
    await page.locator("p [data-given]").first().tap();
    assert.match(await page.locator(".inspector").getByRole("link", { name: /MacTutor/ }).getAttribute("href"), /^https:/);
    await page.locator("#juega .status").tap();
    assert.match(await answer(), /en tu navegador/);
    await page.locator(".wrong [data-checked]").first().tap();
    assert.match(await answer(), /Falso, y citado como tal/);
    await page.locator("#mas-varillas").evaluate((heading) => heading.scrollIntoView());
    await page.getByRole("button", { name: "Número siguiente" }).tap();
    assert.match(await answer(), /^cuatro/);
  }));
