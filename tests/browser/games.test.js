import assert from "node:assert/strict";
import { test } from "node:test";

import { FROM_DISK, interaction, pointer, solve, visit } from "./harness.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
const rowsOf = (figure) => figure.locator("[data-row]:is(g)").evaluateAll((rows) => rows.map((row) => row.querySelectorAll(".match").length));

async function setRows(figure, rows) {
  await figure.locator("details").evaluate((settings) => (settings.open = true));
  await figure.getByRole("textbox").fill(rows);
  await figure.getByRole("textbox").press("Enter");
}

interaction("Nim is won by following the solver", "nim", "#juega", async ({ page, figure, hand, press, pick, said }) => {
  await page.clock.install();
  await press("Tabla binaria");
  assert.deepEqual(await figure.locator(".ones").allTextContents(), ["2", "2", "3"]);
  assert.deepEqual(await figure.locator(".weight").allTextContents(), ["4", "2", "1"]);
  for (const [rows, mode] of [["3, 5 y 7", "pierde"], ["2 4 9 1", "gana"]]) {
    await setRows(figure, rows);
    await pick("La última", mode);
    for (let heaps = await rowsOf(figure); heaps.some(Boolean); heaps = await rowsOf(figure)) {
      const { heap, take } = solve("nim", ...heaps, ...(mode === "pierde" ? ["--misere"] : []))[0].moves[0];
      if (hand === pointer) {
        await figure.locator(`[data-row="${heap}"] .match`).nth(heaps[heap - 1] - take).click({ force: true });
      } else {
        await pick("Fila", `${heap}`);
        await pick("Cerillas", take);
        await press("Tabla binaria");
        await press("Quitar");
      }
      assert.deepEqual(await rowsOf(figure), heaps.with(heap - 1, heaps[heap - 1] - take));
      await page.clock.runFor(1000);
    }
    assert.match(await said(), /has ganado/);
  }
  assert.match(await figure.locator("figcaption").innerText(), /desde la posición 2-4-9-1, en la que la última cerilla gana/);
  await setRows(figure, "3 x");
  assert.match(await figure.getByRole("alert").textContent(), /hasta 8 filas de hasta 31/);
  await pick("La última", "pierde");
  assert.deepEqual([await figure.getByRole("textbox").inputValue(), await figure.locator(".panel-note").textContent()], ["2-4-9-1", "Quien se lleva la última cerilla pierde."]);
});

test("the machine's move at Nim is one of the solver's", () =>
  visit(FROM_DISK, "nim.html", {}, async (page) => {
    const figure = page.locator("#juega");
    await page.clock.install();
    await setRows(figure, "9");
    await figure.getByRole("combobox", { name: "Empieza" }).selectOption("la máquina");
    for (const [mode, flags] of [["gana", []], ["pierde", ["--misere"]]]) {
      await figure.getByRole("combobox", { name: "La última" }).selectOption(mode);
      for (const rows of ["1", "5", "1-1", "1-1-1", "1-1-6", "1-4", "2-2-1", "3-5-7", "31-17-8", "0-1-1-1-9", "1-2-3-4-5-6-7-8"]) {
        await setRows(figure, rows);
        await page.clock.runFor(1000);
        const [, take, heap] = (await figure.locator(".status").textContent()).match(/quita (\d+) de la fila (\d+)/);
        const { winning, moves } = solve("nim", ...rows.split("-"), ...flags)[0];
        assert.equal(moves.some((move) => move.heap === Number(heap) && move.take === take), winning, `${rows}, la última ${mode}`);
      }
    }
  }));

test("a finger sees its move at Nim before it is played, and can take it back", () =>
  visit(FROM_DISK, "nim.html", PHONE, async (page) => {
    const figure = page.locator("#juega");
    for (let times = 0; times < 2; times++) await figure.getByText("fila 2", { exact: true }).tap({ force: true });
    await figure.locator('[data-row="3"] .match').nth(4).tap({ force: true });
    assert.deepEqual([await rowsOf(figure), await figure.locator(".going").count()], [[3, 5, 7], 1]);
    await figure.locator('[data-row="3"] .match').nth(4).tap({ force: true });
    await figure.getByText("La máquina quita").waitFor();
    await figure.getByRole("button", { name: "Deshacer" }).tap();
    assert.deepEqual(await rowsOf(figure), [3, 5, 7]);
  }));

interaction("Hanoi is played, hinted, stepped and run", "hanoi", "#juega", async ({ figure, hand, press, pick, said }) => {
  const peg = (name) => (hand === pointer ? hand.cell(figure.locator("svg"), "ABC".indexOf(name), 1, 3) : press(`Varilla ${name}`));
  await pick("Discos", "3");
  assert.match(await figure.locator("figcaption").innerText(), /La torre de 3 discos\. Se puede trasladar en 7 /);
  for (const { disc, from, to } of solve("hanoi", 3, "--list")) {
    await press("Pista");
    assert.ok((await said()).startsWith(`Pista: el disco ${disc}, de ${from} a ${to}.`));
    await press("Un paso");
  }
  assert.match(await said(), /Resuelto en 7 movimientos, el mínimo/);

  await press("Reiniciar");
  for (const name of "ABAB") await peg(name);
  assert.match(await said(), /El disco 2 no puede ir sobre el 1/);
  await peg("B");
  await press("Pista");
  for (const name of "AC") await peg(name);
  assert.equal(await figure.locator(".panel-title").textContent(), "Movimientos: 2 · Mínimo: 7");
  // Discs 1 and 2 must meet on B (three moves), then come the largest (one) and the two again (three).
  await press("Pista");
  assert.match(await said(), /faltan 7 movimientos/);
  await press("Deshacer");
  assert.equal(await said(), "El disco 2 vuelve de C a A.");

  await pick("Discos", "2");
  await press("Resolver");
  await press("Pausa");
  await press("Resolver");
  await figure.getByText("Resuelto en 3").waitFor();
});

test("a finger drags a disc, and the page stays still", () =>
  visit(FROM_DISK, "hanoi.html#juega", PHONE, async (page) => {
    const { x, y, width } = await page.locator("#juega .discs > g").first().boundingBox();
    const [device, before] = [await page.context().newCDPSession(page), await page.evaluate(() => scrollY)];
    const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x: x + width / 2, y: y + 5 });
    for (const [across, up] of [[0, 30], [60, 60], [220, 40]]) await touch("touchMove", { x: x + width / 2 + across, y: y - up });
    await touch("touchEnd");
    assert.deepEqual([await page.locator("#juega .status").textContent(), await page.evaluate(() => scrollY)], ["El disco 1 va de A a C.", before]);
  }));
