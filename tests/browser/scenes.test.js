import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import axe from "axe-core";
import puppeteer from "puppeteer-core";

import { FIREFOX, build, visit } from "./harness.js";

const read = (name) => readFileSync(new URL(`../../${name}`, import.meta.url), "utf8");
const figure = (id, lines) => `::: {#fig-${id}}\n\`\`\`scene\n${lines}\n\`\`\`\n\nPie.\n:::\n\n`;
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let seed = 25;
/** A seeded multiple of 0.05 from −5 to 5, which a dragged point can reach exactly. */
const coordinate = () => ((seed = (seed * 48271) % 2147483647) % 201 - 100) / 20;
const positions = Array.from({ length: 8 }, () => read("tests/constructions.txt").replace(/^#.*/, "").replaceAll("@", coordinate));

const root = mkdtempSync(join(tmpdir(), "trebejo-"));
cpSync(new URL("../../docs/tutorial/content/euler.md", import.meta.url), join(root, "content/euler.md"), { recursive: true });
const gallery = [...read("docs/gallery.md").matchAll(/^```(\w+) ?(.*)\n([^]*?)^```$/gm)];
for (const [, , name, text] of gallery.filter((block) => block[2])) writeFileSync(join(root, name), text + (name.endsWith("toml") ? "[downloads]\nsingle_file = true" : ""));
writeFileSync(join(root, "content/galeria.md"), gallery.filter((block) => block[1] === "scene").map((block, index) => figure(`g${index}`, block[3])).join(""));
writeFileSync(join(root, "content/todo.md"), positions.map((lines, index) => figure(`p${index}`, lines)).join(""));
writeFileSync(
  join(root, "content/casos.md"),
  figure("paralelas", "view(x=[-6, 6], y=[-6, 6])\nA = point(2, 0)\nX = intersection(line((0, 2), A), line((0, -1), (1, -1)))\ndraw X\nshow X") +
    figure("cuerda", "view(x=[-6, 6], y=[-6, 6])\nc = circle((0, 0), 3)\nK = (3, 0)\nA = point(2, 4)\nX = intersection(line(K, A), c, 2)\nshow X\ndraw c, X"),
);
const site = build(root);
after(() => rmSync(root, { recursive: true }));

const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
const shown = (within) => within.locator(".readouts dd").allTextContents();

/** Drags a point with the mouse to some coordinates of its scene. */
async function dragTo(scene, name, place) {
  const { mouse } = scene.page();
  await scene.locator(".panel").scrollIntoViewIfNeeded();
  const [from, to] = await scene.evaluate((scene, [name, [x, y]]) => {
    const { left, top, scale } = JSON.parse(scene.querySelector("script").textContent).view;
    const onScreen = (element, x, y) => ((point) => [point.x, point.y])(new DOMPoint(x, y).matrixTransform(element.getScreenCTM()));
    return [onScreen(scene.querySelector(`[data-point="${name}"]`), 0, 0), onScreen(scene.querySelector(".panel > svg"), (x - left) * scale[0], (top - y) * scale[1])];
  }, [name, place]);
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(...to, { steps: 2 });
  await mouse.up();
}

/** What a scene shows: its points, some places along each of its paths, and its values. */
const state = (scene) =>
  scene.evaluate((scene) => ({
    dots: [...scene.querySelectorAll(".dot")].map((dot) => (dot.hasAttribute("display") ? [] : dot.getAttribute("transform").match(/-?[\d.]+/g).map(Number))),
    paths: [...scene.querySelectorAll(".strokes > path")].map((path) => {
      const length = path.getTotalLength();
      return [path.getAttribute("d").split("M").length, ...[0, 0.3, 0.7, 1].flatMap((share) => ((point) => [point.x, point.y])(path.getPointAtLength(share * length)))];
    }),
    values: [...scene.querySelectorAll(".readouts dd, [data-tag]:not([display])")].map((value) => value.textContent),
  }));

test("the browser and the build agree on every construction at seeded positions", () =>
  visit(site, "todo.html", {}, async (page) => {
    const moved = page.locator("#fig-p0");
    for (let index = 1; index < positions.length; index++) {
      // Each point is sent straight to its place, since a drag would take the nearest of a crowd.
      await moved.locator("input").fill(positions[index].match(/value=(.*?)\)/)[1]);
      for (const [, name, x, y] of positions[index].matchAll(/^(\w) = point\((.*?), ([^,)]*)/gm)) {
        await moved.evaluate((scene, [name, x, y]) => {
          const { left, top, scale } = JSON.parse(scene.querySelector("script").textContent).view;
          const [picture, dot] = [scene.querySelector(".panel > svg"), scene.querySelector(`[data-point="${name}"]`)];
          const send = (type, element, x, y) => {
            const { x: clientX, y: clientY } = new DOMPoint(x, y).matrixTransform(element.getScreenCTM());
            dot.dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerId: 1, bubbles: true }));
          };
          send("pointerdown", dot, 0, 0);
          send("pointermove", picture, (x - left) * scale[0], (top - y) * scale[1]);
          send("lostpointercapture", dot, 0, 0);
        }, [name, Number(x), Number(y)]);
      }
      const [found, built] = [await state(moved), await state(page.locator(`#fig-p${index}`))];
      assert.deepEqual(found.values, built.values, `position ${index}`);
      for (const sort of ["dots", "paths"]) {
        built[sort].forEach((numbers, item) => {
          const agrees = numbers.length === found[sort][item].length && numbers.every((number, at) => Math.abs(number - found[sort][item][at]) < 0.1);
          assert.ok(agrees, `position ${index}, ${sort} ${item}: ${found[sort][item]} for ${numbers}`);
        });
      }
    }
  }));

for (const [where, name] of [["file://", "euler.html"], ["a single file", "descargas/euler.html"]]) {
  test(`a vertex moves by mouse and by keyboard, and goes back (${where})`, () =>
    visit(site, name, {}, async (page) => {
      const scene = page.locator("#fig-euler");
      const [first, drawn] = [await shown(scene), await state(scene)];
      await dragTo(scene, "C", [0, 3]);
      // The hypotenuse is √90, so its median is half that, and G cuts it at a third.
      assert.deepEqual(await shown(scene), ["≈ 1,58", "≈ 3,16", "= 2"]);
      const scrolled = await page.evaluate(() => scrollY);
      await page.keyboard.press("Shift+ArrowDown");
      assert.match(await scene.locator(".spoken").textContent(), /^C en \(0, 2\)\./);
      assert.equal(await page.evaluate(() => scrollY), scrolled);
      await scene.getByRole("button", { name: "Volver al principio" }).click();
      assert.deepEqual([await shown(scene), await state(scene), await scene.locator("dd [data-fact]").count()], [first, drawn, 3]);
    }));
}

test("a finger drags a point from beside it, and the page stays still", () =>
  visit(site, "euler.html", PHONE, async (page) => {
    const [scene, touch] = [page.locator("#fig-euler"), await page.context().newCDPSession(page)];
    await scene.scrollIntoViewIfNeeded();
    const point = scene.locator('[data-point="C"]');
    const [box, scrolled] = [await point.boundingBox(), await page.evaluate(() => scrollY)];
    assert.ok(box.width >= 44 && box.height >= 44);
    const [x, y] = middle(box);
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 15, y }] });
    for (let step = 1; step <= 6; step++) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 15 + 20 * step, y: y + 8 * step }] });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    const [movedX, movedY] = middle(await point.boundingBox());
    assert.ok(Math.hypot(movedX - x - 120, movedY - y - 48) < 3, `${movedX - x}, ${movedY - y}`);
    assert.equal(await page.evaluate(() => scrollY), scrolled);
  }));

test("what stops existing disappears and comes back, and a chosen intersection does not jump", () =>
  visit(site, "casos.html", {}, async (page) => {
    const [parallels, chord] = [page.locator("#fig-paralelas"), page.locator("#fig-cuerda")];
    await dragTo(parallels, "A", [3, 2]);
    assert.deepEqual([await shown(parallels), await parallels.locator(".dot:visible, text:visible").count()], [["no existe"], 2]);
    await dragTo(parallels, "A", [1, 0]);
    assert.deepEqual([await shown(parallels), await parallels.locator(".dot:visible, text:visible").count()], [["= (1,5; −1)"], 4]);
    await dragTo(chord, "A", [5, 4]);
    assert.deepEqual(await shown(chord), ["= (1,8; −2,4)"]);
  }));

test("a slider is a range, and the inspector tells what the browser works out and how far a claim was tested", () =>
  visit(site, "galeria.html", {}, async (page) => {
    const [sums, answer] = [page.locator("#fig-g5"), page.locator(".inspector [role=status]")];
    assert.equal(await sums.locator("[data-claim]").isVisible(), false);
    await page.getByRole("button", { name: "Ver de dónde sale cada número" }).click();
    await sums.locator("[data-claim]").click();
    assert.match(await answer.textContent(), /Se cumple en 60 posiciones/);
    await sums.getByRole("slider").fill("4");
    assert.deepEqual(await shown(sums), ["4", "= 7,5", "≈ 9,33"]);
    await sums.locator("dd").last().click();
    assert.match(await answer.textContent(), /en tu navegador/);
  }));

test("steps show one drawing at a time and play to the end, and all of them on paper and without scripts", async () => {
  await visit(site, "orden.html", {}, async (page) => {
    const visible = page.locator(".step:visible");
    await page.clock.install();
    await page.getByRole("button", { name: "Paso siguiente" }).click();
    assert.deepEqual([await visible.count(), await visible.locator(".f-series-2").count()], [1, 2]);
    await page.getByRole("button", { name: "Reproducir" }).click();
    await page.clock.runFor(20_000);
    assert.equal(await page.locator(".count").textContent(), "9 de 9");
    await page.getByRole("slider").fill("3");
    assert.equal(await page.locator(".step").nth(2).isVisible(), true);
    await page.emulateMedia({ media: "print" });
    assert.equal(await visible.count(), 9);
  });
  await visit(site, "orden.html", { javaScriptEnabled: false }, async (page) => assert.equal(await page.locator(".step:visible").count(), 9));
});

for (const name of ["euler.html", "galeria.html", "orden.html"]) {
  test(`${name} is accessible, and on a phone no label is under 11 px or on another`, () =>
    visit(site, name, { ...PHONE, colorScheme: "dark" }, async (page) => {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], preload: false }));
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      const faults = await page.evaluate(() =>
        [...document.querySelectorAll(".panel > svg")].flatMap((picture) => {
          const labels = [...picture.querySelectorAll("text")];
          const boxes = labels.map((label) => label.getBoundingClientRect());
          const meet = (a, b) => a !== b && a.left + 1 < b.right && b.left + 1 < a.right && a.top + 6 < b.bottom && b.top + 6 < a.bottom;
          const isBad = (label, at) => parseFloat(getComputedStyle(label).fontSize) * picture.getScreenCTM().a < 11 || boxes.some((box) => meet(box, boxes[at]));
          return labels.filter(isBad).map((label) => label.textContent);
        }));
      assert.deepEqual([faults, await page.evaluate(() => document.documentElement.scrollWidth)], [[], 360]);
    }));
}

test("the scripts of a scene weigh under 15 KB gzipped", () => {
  const sizes = ["widgets", "scene-program", "scene-drawing", "scene"].map((name) => gzipSync(read(`static/js/${name}.js`)).length);
  assert.ok(sizes.reduce((total, size) => total + size) < 15_000, String(sizes));
});

test("in Firefox, a point moves by mouse and by keyboard, and a slider slides", async () => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: FIREFOX, defaultViewport: { width: 900, height: 900 } });
  try {
    const page = await browser.newPage();
    const values = (id) => page.$$eval(`#fig-${id} dd`, (all) => all.map((value) => value.textContent));
    await page.goto(`${site}galeria.html`);
    await page.$eval("#fig-g0", (scene) => scene.scrollIntoView({ behavior: "instant" }));
    const [x, y] = middle(await page.$eval('#fig-g0 [data-point="C"]', (point) => point.getBoundingClientRect().toJSON()));
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + 80, y, { steps: 3 });
    await page.mouse.up();
    const dragged = await values("g0");
    assert.ok(parseFloat(dragged[0].slice(2)) < 12 && dragged[2] === "= 25", String(dragged));
    await page.keyboard.press("ArrowLeft");
    assert.notDeepEqual(await values("g0"), dragged);
    await page.focus("#fig-g6 input");
    await page.keyboard.press("End");
    assert.deepEqual(await values("g6"), ["7", "= 15"]);
  } finally {
    await browser.close();
  }
});
