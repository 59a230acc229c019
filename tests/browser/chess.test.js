import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { DIST, FROM_DISK, interaction, solve, visit } from "./harness.js";

const squaresOf = async (shapes) => [...new Set(await shapes.evaluateAll((all) => all.map((shape) => shape.dataset.square)))].sort();
const marked = (figure) => squaresOf(figure.locator(".scene > [data-mark][data-square]"));

for (const [id, name, betza, parts] of [["reticulo", "Canciller", "RN", "la línea y el salto"], ["reticulo-ancho", "Caballo dragón", "BW", "un paso recto y la diagonal"]]) {
  interaction(`a node of #${id} shows its piece`, "maharajah", `#${id}`, async ({ figure, press, said }) => {
    await press(name);
    assert.deepEqual(await marked(figure), solve("moves", betza)[0].squares);
    assert.equal(await figure.locator(".panel-note").textContent(), `Tiene ${parts}.`);
    assert.match(await said(), /Incluye (otras|los movimientos)/);
  });
}

interaction("each family lands on itself", "maharajah", "#familias-figura", async ({ figure, press, said }) => {
  const centres = (selector) => figure.locator(selector).evaluateAll((shapes) => shapes.map((shape) => {
    const [box, frame] = [shape.getBoundingClientRect(), shape.ownerSVGElement.getBoundingClientRect()];
    return [box.x + box.width / 2 - frame.x, box.y + box.height / 2 - frame.y].map((at) => Math.floor((at / frame.width) * 5)).join();
  }));
  const marks = async () => (await centres(".turning > [transform]")).sort();
  const before = await marks();
  const steps = [
    ["Giro a la izquierda", "(−1, 2)", "0,4"], ["Espejo vertical", "(1, 2)", "4,4"], ["Espejo diagonal", "(2, 1)", "0,0"],
    ["Giro a la derecha", "(1, −2)", "4,0"], ["Espejo horizontal", "(1, 2)", "4,4"], ["Espejo antidiagonal", "(−2, −1)", "4,4"],
  ];
  for (const [button, knight, flag] of steps) {
    await press(button);
    assert.ok((await said()).includes(`y ${knight},`), await said());
    assert.deepEqual([await marks(), (await centres(".turning > path.f-muted"))[0]], [before, flag]);
  }
});

test("turning is animated, unless motion is reduced", async () => {
  for (const [reducedMotion, duration] of [["no-preference", 650], ["reduce", 0]]) {
    await visit(FROM_DISK, "maharajah.html", { reducedMotion }, async (page) => {
      const lasts = await page.getByRole("button", { name: "Espejo vertical" }).evaluate((button) => {
        button.click();
        return Math.max(0, ...document.getAnimations().map((animation) => animation.effect.getTiming().duration));
      });
      assert.equal(lasts, duration);
    });
  }
});

interaction("a cell of the grid shows its orbit and pieces", "maharajah", "#cuadricula", async ({ figure, hand, pick, said }) => {
  await hand.cell(figure.locator("svg.playable"), 7 + 3, 7 + 1, 15);
  assert.match(await said(), /^\(3, −1\), de la familia oblicua\. Su órbita tiene 8 vectores.* Lo usan: Camello\.$/);
  assert.equal(await figure.locator(".orbit rect").count(), 8);
  await pick("Pieza", "Canciller");
  assert.equal(await said(), "Canciller: usa 36 de los 224 vectores.");
});

interaction("the atlas opens, moves, maps and filters its pieces", "maharajah", "#atlas-figura", async ({ figure, press, pick, square, said }) => {
  await press(/^Jinete nocturno/);
  await square("b2");
  assert.deepEqual(await marked(figure), solve("moves", "NN", "--from", "b2")[0].squares);
  assert.match(await said(), /^Jinete nocturno en b2: 8 jugadas/);
  await press("Mapa de movilidad");
  const [heat, { mobility_total, mobility_min, mobility_max }] = [(await figure.locator(".heat").allTextContents()).map(Number), solve("chess", "NN")[0]];
  assert.deepEqual([heat.length, heat.reduce((a, b) => a + b)], [64, mobility_total]);
  assert.match(await figure.locator(".legend:visible").textContent(), new RegExp(`${mobility_min}${mobility_max}$`));
  await pick("Tradición", "Xiangqi");
  assert.equal(await figure.locator(".choice:visible").count(), 3);
});

interaction("the table of results sorts by column", "maharajah", "#tabla-resultados", async ({ figure, press }) => {
  const column = async () => (await figure.locator("td:last-child").allTextContents()).join(" ");
  await press("Mate en");
  assert.equal(await column(), "4 5 9 10 10 11 13 15 16 17 18 22 — — — — — —");
  await press("Mate en");
  assert.equal(await column(), "22 18 17 16 15 13 11 10 10 9 5 4 — — — — — —");
  await press("Pieza");
  assert.equal(await figure.locator("td").first().textContent(), "Alferza");
});

interaction("a longest mate is stepped through, and defended", "maharajah", "#final", async ({ figure, requests, press, pick, square, said }) => {
  await pick("Pieza", "Maharajá");
  for (const [button, expected] of [["Siguiente", /Mate en 3/], ["Anterior", /Mate en 4/], ["Final", /Jaque mate/], ["Inicio", /Mate en 4/]]) {
    await press(button);
    assert.match(await said(), expected);
  }
  assert.deepEqual(requests.filter((url) => url.includes("datos/")), []);
  await press("Defiende tú");
  await figure.locator(".escape").first().waitFor();
  assert.ok(requests.filter((url) => url.includes("datos/")).every((url) => url.endsWith("final-QN.js")));
  await square((await squaresOf(figure.locator(".scene [data-piece=K][data-square]")))[0]);
  assert.match(await said(), /no puede ir/);
  for (let move = 0; move < 3 && (await figure.locator(".escape").count()); move++) await square((await squaresOf(figure.locator(".escape")))[0]);
  assert.match(await said(), /^Maharajá a \w+\. Jaque mate en ([23]; con la mejor defensa eran 4|4; has resistido)/);
});

test("every longest mate is the solver's, and the best defence lasts exactly that long", () =>
  visit(FROM_DISK, "maharajah.html", {}, async (page) => {
    const figure = page.locator("#final");
    const { pieces } = JSON.parse(await figure.locator("script").textContent());
    assert.equal(pieces.length, 12);
    for (const { betza, name, table } of pieces) {
      const longest = solve("chess", betza)[0].longest_mate;
      await figure.getByRole("combobox").selectOption({ label: name });
      assert.equal(await figure.locator(".panel-title").first().textContent(), `${name}: mate en ${longest}`);
      if (table === null) continue;
      await figure.getByRole("button", { name: "Defiende tú" }).click();
      await figure.locator(".escape").first().waitFor();
      const ending = await figure.evaluate((root) => {
        const status = root.querySelector(".status");
        const undo = [...root.querySelectorAll("button")].find((button) => button.textContent === "Anterior");
        for (let option = 0; root.querySelector(".escape"); ) {
          const { x, y } = root.querySelectorAll(".escape")[option].getBoundingClientRect();
          root.querySelector("svg").dispatchEvent(new MouseEvent("click", { clientX: x + 5, clientY: y + 5 }));
          option = /^Era tu mejor|has resistido/.test(status.textContent) ? 0 : option + 1;
          if (option) undo.click();
        }
        return status.textContent;
      });
      assert.match(ending, new RegExp(`Jaque mate en ${longest};`));
    }
  }));

interaction("an invented piece shows its moves and its mate", "maharajah", "#tu-pieza", async ({ page, figure, press, square }) => {
  await press("Empezar de cero");
  for (const name of ["g6", "b7", "a1"]) await square(name);
  assert.deepEqual(await marked(figure), solve("moves", "ZZG")[0].squares);
  assert.equal(await figure.locator(".panel-title").textContent(), "Tu pieza ZZG");
  await page.reload();
  assert.match(await figure.locator(".panel-note").textContent(), / 42 jugadas/);
});

test("invented pieces of each kind have the census's result", () =>
  visit(FROM_DISK, "maharajah.html", {}, async (page) => {
    const rows = readFileSync(`${DIST}/descargas/censo.csv`, "utf8").trim().split("\r\n").slice(1).map((row) => row.split(","));
    const kindOf = ([, , legal, wins]) => (wins === "0" ? "No da mate" : wins === legal ? "Gana siempre" : "Gana solo");
    const sample = ["No da mate", "Gana siempre", "Gana solo"].flatMap((kind) => rows.filter((row) => kindOf(row) === kind).filter((_, at, all) => at % Math.ceil(all.length / 12) === 0));
    for (const row of sample) {
      await page.evaluate((betza) => (location.hash = `pieza=${betza}`), row[0]);
      await page.locator("#tu-pieza .betza", { hasText: new RegExp(`^${row[0]}$`) }).waitFor();
      const verdict = await page.locator("#tu-pieza .panel-note").textContent();
      assert.match(verdict, new RegExp(`^${kindOf(row)}(.*%)?\\D*${row[4]}\\D*$`));
      if (kindOf(row) !== "Gana solo") continue;
      const share = Number(verdict.match(/([\d,]+)\s%/)[1].replace(",", "."));
      assert.ok(share < 100 && Math.abs(share / ((100 * row[3]) / row[2]) - 1) < 0.05, verdict);
    }
  }));

test("on a phone, a choice and its effect are on screen together", () =>
  visit(FROM_DISK, "maharajah.html", { viewport: { width: 360, height: 740 } }, async (page) => {
    const pairs = [["#reticulo .panel > svg", "#reticulo .panel + .panel > svg"], ["#atlas-figura .panel > svg", "#atlas-figura .shelf"], ["#tu-pieza .panel > svg", "#tu-pieza .panel + .panel > svg"]];
    for (const pair of pairs) {
      const [first, second] = await Promise.all(pair.map((selector) => page.locator(selector).first().boundingBox()));
      assert.ok(second.y + second.height - first.y < 680, pair[0]);
    }
  }));
