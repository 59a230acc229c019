import assert from "node:assert/strict";

import { FROM_DISK, FROM_SERVER } from "./harness.js";
import { ALL, arrive, follow, goBack, inEach, leaveAndReturn, text, until } from "./stock-browsers.js";

inEach(ALL, (test) => {
  for (const base of [FROM_DISK, FROM_SERVER]) {
    test(`after Back, menus and games agree (${base.slice(0, 4)})`, async (page) => {
      await page.goto(`${base}nim.html`);
      await page.click("#juega summary");
      await page.select('[aria-label="La última"]', "gana");
      await leaveAndReturn(page, "nim.html");
      assert.equal(await text(page, "#juega .panel-note"), `Quien se lleva la última cerilla ${await page.$eval('[aria-label="La última"]', (menu) => menu.value)}.`);

      await page.evaluate(() => void setTimeout(() => location.assign("hanoi.html")));
      await arrive(page, "hanoi.html");
      await page.select('[aria-label="Discos"]', "6");
      await leaveAndReturn(page, "hanoi.html");
      assert.equal(await page.$eval('[aria-label="Discos"]', (menu) => Number(menu.value)), (await page.$$("#juega .discs > g")).length);
    });
  }

  test("Back keeps the reader's place, and brings the theme up to date", async (page) => {
    await page.goto(`${FROM_SERVER}nim.html`);
    await page.click(".contents summary");
    await page.$eval("#marienbad", (heading) => heading.scrollIntoView());
    await leaveAndReturn(page, "nim.html", () => page.$eval(".theme", (button) => button.click()));
    assert.ok(Math.abs(await page.$eval("#marienbad", (heading) => heading.getBoundingClientRect().top)) < 60);
    assert.equal(await page.evaluate(() => document.documentElement.dataset.theme), "dark");
  });

  test("a disc is dragged, a match is taken and a piece is invented", async (page) => {
    await page.goto(`${FROM_DISK}hanoi.html#juega`);
    const { x, y, width } = await (await page.$("#juega .discs > g")).boundingBox();
    await page.mouse.move(x + width / 2, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + width / 2 + 150, y - 30, { steps: 4 });
    await page.mouse.up();
    assert.equal(await text(page, "#juega .status"), "El disco 1 va de A a B.");

    await page.goto(`${FROM_DISK}nim.html#juega`);
    await page.click('#juega [data-row="3"] .match:last-child');
    assert.match(await text(page, "#juega .status"), /^Quitas 1 de la fila 3|^La máquina quita/);

    await page.goto(`${FROM_DISK}maharajah.html#pieza=R`);
    assert.match(await text(page, "#tu-pieza .panel-note"), /Gana siempre: da mate en 16/);
  });

  test("Back to a sorted table finds its order and the number that was inspected", async (page) => {
    await page.goto(`${FROM_DISK}maharajah.html`);
    await page.click(".tools button");
    await page.$eval("#tabla-resultados", (table) => table.scrollIntoView());
    await page.click("#tabla-resultados th:last-child button");
    await page.click("#tabla-resultados tr:nth-child(3) td:last-child data");
    const state = async () => [await text(page, "#tabla-resultados tbody"), await text(page, "tr:has(.inspected)"), await text(page, ".inspected")];
    const left = await state();
    await follow(page, ".inspector .more > a");
    await arrive(page, "numeros.html");
    await goBack(page);
    await arrive(page, "maharajah.html");
    assert.deepEqual(await state(), left);
  });

  test("an invented piece outlasts the page's links, Back and a reload", async (page) => {
    await page.goto(`${FROM_DISK}maharajah.html#pieza=ZZG`);
    await follow(page, '.contents a[href="#censo"]');
    await until(page, () => location.href.endsWith("?pieza=ZZG#censo"));
    await page.click("#tu-pieza .controls button");
    await goBack(page);
    await until(page, () => location.href.endsWith("?pieza="));
    await page.evaluate(() => void setTimeout(() => location.reload()));
    await arrive(page, "maharajah.html");
    assert.equal(await text(page, "#tu-pieza .panel-note"), "Todavía no se mueve.");
  });

  test("on a disk, Back finds the search's further results and the filter of numbers", async (page) => {
    await page.goto(`${FROM_DISK}buscar.html?q=de`);
    await page.waitForSelector(".results li");
    await page.click(".results + button");
    await page.waitForSelector(".results li:nth-child(20)");
    await page.$eval(".results li:nth-child(15)", (result) => result.scrollIntoView());
    await leaveAndReturn(page, "buscar.html");
    await until(page, () => Math.abs(document.querySelector(".results li:nth-child(15)").getBoundingClientRect().top) < 40);

    await page.evaluate(() => void setTimeout(() => location.assign("numeros.html")));
    await arrive(page, "numeros.html");
    await page.type(".filter input", "falso");
    const found = await text(page, "[data-widget=ledger]");
    await leaveAndReturn(page, "numeros.html");
    assert.deepEqual([await page.$eval(".filter input", (field) => field.value), await text(page, "[data-widget=ledger]")], ["falso", found]);
  });

  test("on a disk, the theme goes from page to page, and the offline copy leads home after a Back", async (page) => {
    await page.goto(`${FROM_DISK}hanoi.html`);
    await page.click(".theme");
    const theme = () => page.evaluate(() => document.documentElement.dataset.theme);
    const chosen = await theme();
    await page.goto(`${FROM_DISK}nim.html`);
    assert.equal(await theme(), chosen);

    await page.goto(await page.$eval(".tools a[download]", (link) => link.href));
    await follow(page, '.contents a[href="#misere"]');
    await until(page, () => location.hash === "#misere");
    await goBack(page);
    await until(page, () => location.hash === "");
    await follow(page, ".masthead > button");
    await until(page, (home) => location.href === home, `${FROM_DISK}nim.html`);
  });
});
