// What a mouse and a keyboard do to the figures, in Chromium and in Firefox.
import assert from "node:assert/strict";

import { FROM_DISK, buildPages, solve } from "./harness.js";
import { UNCACHED, drag, inEach, pause, placeOf, text, until } from "./stock-browsers.js";

const PLOTS = buildPages({
  "a.md": `---
level: lenient
---
::: {#fig-raiz}
{{ plot(f="x^2 - 2", from=0, to=3, marks=[[1.5, 0.25, "P"]]) }}

Pie.
:::

::: {#fig-dados}
{{ histogram(values=[1, 2, 2, 4, 4, 4, 20]) }}

Pie.
:::
`,
});

const press = (page, figure, name) => page.click(`${figure} button::-p-text(${name})`);
const offersFiles = (page, figure) => page.$eval(`${figure} .files`, (files) => files.checkVisibility({ visibilityProperty: true }));
const centre = (page, selector) => page.$eval(selector, (element) => element.scrollIntoView({ block: "center" }));
const peg = (page, name) => placeOf(page, "#juega svg", ("ABC".indexOf(name) + 0.5) / 3);

inEach(UNCACHED, (test) => {
  test("a figure offers its files only while it looks like them", async (page) => {
    await page.goto(`${FROM_DISK}maharajah.html#pieza=ZZG`);
    assert.deepEqual([await offersFiles(page, "#tu-pieza"), await offersFiles(page, "#final")], [false, true]);
    await page.select("#final select", "Dama");
    assert.equal(await offersFiles(page, "#final"), false);
    await page.select("#final select", "Arzobispo");
    assert.equal(await offersFiles(page, "#final"), true);
  });

  test("an address may spell a piece in any way that the solver reads", async (page) => {
    await page.goto(`${FROM_DISK}maharajah.html`);
    for (const spelling of ["NB", "WF", "RBN", "WWFF", "N0L", "KR", "G2J", "R1"]) {
      await page.evaluate((spelling) => void (location.hash = `pieza=${spelling}`), spelling);
      await until(page, () => location.hash === "");
      const marked = await page.$$eval("#tu-pieza .scene > [data-mark]", (marks) => marks.map((mark) => mark.dataset.square));
      assert.deepEqual([...new Set(marked)].sort(), solve("moves", spelling)[0].squares, spelling);
    }
    await page.evaluate(() => void (location.hash = "pieza=R2"));
    await until(page, () => document.querySelector("#tu-pieza .status").textContent.includes("no está en el censo"));
  });

  test("a piece is dragged, and a board leaves Alt and an arrow to the browser", async (page) => {
    const board = "#atlas-figura svg.playable";
    await page.goto(`${FROM_DISK}maharajah.html`);
    await centre(page, board);
    await drag(page, await placeOf(page, board, 3.5 / 8, 4.5 / 8), await placeOf(page, board, 0.5 / 8, 7.5 / 8));
    assert.match(await text(page, "#atlas-figura .status"), / en a1: /);
    const isLeftAlone = (altKey) => page.$eval(board, (picture, altKey) => picture.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowLeft", altKey, cancelable: true })), altKey);
    assert.deepEqual([await isLeftAlone(true), await isLeftAlone(false)], [true, false]);
  });

  test("in Nim, a press that the machine's reply overtakes does nothing, and the next takes its own match", async (page) => {
    await page.goto(`${FROM_DISK}nim.html#juega`);
    await page.click('#juega [data-row="3"] .match:last-child');
    await page.mouse.move(...(await placeOf(page, '#juega [data-row="2"] .match')));
    await page.mouse.down();
    await until(page, () => document.querySelector("#juega .status").textContent.endsWith("Te toca."));
    await page.mouse.up();
    assert.match(await text(page, "#juega .status"), /Te toca\.$/);
    const matches = await page.$$('#juega [data-row="3"] .match');
    await page.click('#juega [data-row="3"] .match');
    assert.match(await text(page, "#juega .status"), new RegExp(`^Quitas ${matches.length} de la fila 3`));
  });

  test("a click is not lost when the controls would move", async (page) => {
    await page.goto(`${FROM_DISK}nim.html#juega`);
    await page.click("#juega summary");
    await page.$eval("#juega input", (field) => field.select());
    await page.type("#juega input", "1 2 3 4 5");
    await press(page, "#juega", "Tabla binaria");
    assert.deepEqual([(await page.$$("#juega g[data-row]")).length, (await page.$$("#juega .weight")).length], [5, 3]);

    await page.goto(`${FROM_DISK}hanoi.html#juega`);
    await page.focus("#juega .keys button");
    for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
    assert.match(await text(page, "#juega .panel-title"), /^Movimientos: 1/);
    await press(page, "#juega", "Reiniciar");
    assert.match(await text(page, "#juega .panel-title"), /^Movimientos: 0/);
  });

  test("Nim's message about bad rows outlasts the machine's move", async (page) => {
    await page.goto(`${FROM_DISK}nim.html#juega`);
    await page.click("#juega summary");
    await page.click('#juega [data-row="3"] .match:last-child');
    await page.type("#juega input", "x");
    await page.keyboard.press("Enter");
    await until(page, () => document.querySelector("#juega .status").textContent.endsWith("Te toca."));
    assert.match(await text(page, "#juega [role=alert]"), /^Escribe hasta/);
  });

  test("Hanoi forgives an unsteady click, refuses a far drop, and puts down a disc before it undoes", async (page) => {
    await page.goto(`${FROM_DISK}hanoi.html#juega`);
    await page.select("#juega select", "2");
    await centre(page, "#juega svg");
    const [a, b, c, said] = [await peg(page, "A"), await peg(page, "B"), await peg(page, "C"), () => text(page, "#juega .status")];
    await drag(page, a, [b[0], b[1] + 300]);
    assert.equal(await said(), "El disco vuelve a su sitio.");
    await drag(page, a, b);
    await drag(page, a, c);
    await page.mouse.click(...b);
    await press(page, "#juega", "Deshacer");
    assert.match(await text(page, "#juega .panel-title"), /^Movimientos: 2/);
    await press(page, "#juega", "Pista");
    assert.ok(Math.abs((await placeOf(page, "#juega .hint > g"))[0] - (await placeOf(page, "#juega .discs > g:last-child"))[0]) < 1);
    await page.mouse.click(...b);
    await drag(page, c, [c[0] + 30, c[1]]);
    await page.mouse.click(...a);
    assert.equal(await said(), "El disco 1 va de B a C. ¡Resuelto en 3 movimientos, el mínimo!");
  });

  test("an ending says why it cannot be defended, also when its table does not come", async (page) => {
    await page.goto(`${FROM_DISK}maharajah.html#final`);
    const { pieces } = JSON.parse(await page.$eval("#final script", (script) => script.textContent));
    await page.select("#final select", pieces.find(({ table }) => table === null).name);
    assert.match(await text(page, "#final .notice"), /Para defender, elige Arzobispo/);
    await page.select("#final select", "Arzobispo");
    await page.$$eval("#final template", (tables) => tables.forEach((table) => (table.dataset.src = "ninguna.js")));
    await press(page, "#final", "Final");
    await press(page, "#final", "Defiende");
    await until(page, () => document.querySelector("#final .notice").textContent.startsWith("No se pudo cargar"));
  });

  test("a mark wins over its curve, a whole value has its own bar, and a reading covers no label of its own", async (page) => {
    await page.goto(`${PLOTS}a.html`);
    await pause(200);
    const readings = [["#fig-raiz", "circle", "P", "P: (1,5; 0,25)"], ["#fig-dados", "rect:nth-of-type(4)", "3", "Valor 4: 3"]];
    for (const [figure, shape, label, expected] of readings) {
      await centre(page, figure);
      const [x, y] = await placeOf(page, `${figure} .panel > svg ${shape}`);
      await page.mouse.move(x + 5, y - 3);
      assert.equal(await text(page, `${figure} .readout`), expected);
      const isClear = await page.$eval(figure, (root, words) => {
        const own = [...root.querySelectorAll("svg text")].findLast((text) => text.textContent === words);
        const [text, tip, ring] = [own, root.querySelector(".readout"), root.querySelector(".readout-ring")].map((element) => element.getBoundingClientRect());
        const isAround = ring.left <= text.left && ring.right >= text.right;
        const isApart = ring.top >= text.bottom - 3 || ring.left >= text.right || ring.right <= text.left;
        return tip.bottom <= text.top && (isAround || isApart);
      }, label);
      assert.ok(isClear, figure);
    }
  });
});
