// What a finger does, and what is in sight, on phones and on low screens.
import assert from "node:assert/strict";
import { test } from "node:test";

import { FROM_DISK, FROM_SERVER, buildPages, visit } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
const FIGURE = "::: {#fig-a}\n{{ plot(f=\"x^2\", from=0, to=3) }}\n\nPie.\n:::";
const BLOG = buildPages({
  "site.toml": "tags = true\nsearch = true",
  "a.md": `---\ntitle: Con figura\ntags: [topología]\nlevel: lenient\n---\n${FIGURE}\n\nMide 8,75.[^nota]\n\n[^nota]: Más o menos $\\frac{x^2}{2}$.`,
  "b.md": "---\ntitle: Con resumen\ndescription: Solo texto.\nlevel: lenient\n---\nSon 875 y 12 500.",
  "c.md": "---\ntitle: Sin nada\n---\nHola.",
});

async function swipe(page, [x, y], [across, down]) {
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x, y });
  for (let step = 1; step <= 6; step++) await touch("touchMove", { x: x + (across * step) / 6, y: y + (down * step) / 6 });
  await touch("touchEnd");
}

test("a sideways drag is never handed to the browser, and no tap flashes", async () => {
  for (const [base, name, selector] of [[FROM_DISK, "hanoi.html", "#juega svg"], [BLOG, "a.html", "#fig-a .panel > svg"]]) {
    await visit(base, name, PHONE, async (page) => {
      const picture = page.locator(selector);
      await picture.scrollIntoViewIfNeeded();
      await picture.evaluate((svg) => ["pointerup", "pointercancel"].forEach((type) => svg.addEventListener(type, () => (svg.dataset.ended = type))));
      const { x, y } = await picture.boundingBox();
      await swipe(page, [x + 15, y + 25], [250, 0]);
      assert.deepEqual(await picture.evaluate((svg) => [svg.dataset.ended, getComputedStyle(svg).webkitTapHighlightColor]), ["pointerup", "rgba(0, 0, 0, 0)"]);
    });
  }
});

test("a finger drags the atlas's piece up the board", () =>
  visit(FROM_DISK, "maharajah.html", PHONE, async (page) => {
    const board = page.locator("#atlas-figura svg.playable");
    await board.scrollIntoViewIfNeeded();
    const { x, y, width } = await board.boundingBox();
    await swipe(page, [x + (3.5 * width) / 8, y + (4.5 * width) / 8], [0, (-3 * width) / 8]);
    assert.match(await page.locator("#atlas-figura .status").textContent(), / en d7: /);
  }));

test("on a phone, the inventor speaks beside its board, and the switch of numbers covers no text", () =>
  visit(FROM_DISK, "maharajah.html?pieza=N", PHONE, async (page) => {
    const [status, board] = await Promise.all([".status", "svg.playable"].map((part) => page.locator(`#tu-pieza ${part}`).boundingBox()));
    assert.ok(status.y >= 0 && board.y - status.y - status.height < 20 && board.y + board.height < 740);
    const paragraph = await page.locator(".prose > p").first().boundingBox();
    await page.locator(".origins-switch").waitFor();
    assert.ok((await page.locator(".origins-switch").boundingBox()).x >= paragraph.x + paragraph.width);
  }));

test("the link to an invented piece is copied, and the reader is told", () =>
  visit(FROM_SERVER, "maharajah.html#pieza=ZZG", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await page.getByRole("link", { name: "Enlace a tu pieza" }).click();
    await page.getByText("Enlace copiado").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), `${FROM_SERVER}maharajah.html?pieza=ZZG`);
  }));

test("on a low screen, the atlas's controls stay in sight, and an orbit shows over a piece", () =>
  visit(FROM_DISK, "maharajah.html", { viewport: { width: 1366, height: 620 } }, async (page) => {
    await page.locator("#atlas-figura").evaluate((figure) => scrollBy(0, figure.getBoundingClientRect().top + 100));
    const { y, height } = await page.locator("#atlas-figura .controls").boundingBox();
    assert.ok(y + height <= 620, `${y + height}`);

    await page.locator("#cuadricula select").selectOption("Canciller");
    await page.locator("#cuadricula svg.playable").click({ position: { x: 100, y: 60 } });
    assert.ok((await page.locator("#cuadricula .overlay ~ .outlines rect").count()) >= 4);
  }));

test("cards with and without a picture line up, and the front page leads to the tags", () =>
  visit(BLOG, "index.html", {}, async (page) => {
    const tops = await page.locator(".cards h2").evaluateAll((titles) => titles.map((title) => title.getBoundingClientRect().top));
    assert.deepEqual(tops, Array(3).fill(tops[0]));
    await page.getByRole("link", { name: "Todas las etiquetas" }).click();
    await page.getByRole("link", { name: "topología" }).waitFor();
  }));

test("the search finds tags, tells 875 from 8,75, and shows no mark of a note", () =>
  visit(BLOG, "buscar.html", {}, async (page) => {
    for (const [query, title] of [["topologia", "Con figura"], ["875", "Con resumen"], ["12.500", "Con resumen"], ["8.75", "Con figura"]]) {
      await page.getByRole("searchbox").fill(query);
      await page.locator(`.results a[href*="${query}"]`).first().waitFor();
      assert.deepEqual(await page.locator(".results a").allTextContents(), [title]);
    }
    assert.match(await page.locator(".results p").textContent(), /Mide 8,75\. Más o menos \(x\^2\)\/2\./);
  }));
