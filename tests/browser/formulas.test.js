import assert from "node:assert/strict";
import { test } from "node:test";

import { buildPages, visit } from "./harness.js";

const terms = "a^7+7a^6b+21a^5b^2+35a^4b^3+35a^3b^4+21a^2b^5+7ab^6+b^7";
const SITE = buildPages({
  "a.md": String.raw`---
level: lenient
---
$$(a+b)^7 = (b+a)^7 = ${terms}$$ {#cadena}

$$\begin{aligned}\int x^2 e^x \sen x\,dx &= x^2 u(x) - \int 2x\,u(x)\,dx + v(x) - w(x) \\ &= U(x) + V(x) + W(x) + Z(x) + C\end{aligned}$$

$$\displaystyle A = \{a, b, c, d, e, f, g, h, i, j, k, l, m, n, p, q, r, s, t, u\} \text{ es un conjunto con bastantes letras del abecedario}$$

En línea, $y = ${terms}$, sigue.

$$(a+b)^2 = (a+b)(a+b) = a^2 + 2ab + b^2$$

::: {#sol-a}
$$\begin{pmatrix} ${"x + y & ".repeat(12)} z \end{pmatrix}$$
:::

$$A \xrightarrow{F_a - bF_c - dF_e} \overrightarrow{ABCDEF}$$
`,
});

/** Whether each formula is wider than its frame, or has a part above or below it. */
const scrolls = (page) =>
  page.locator(".formula").evaluateAll((all) =>
    all.map((formula) => {
      const [frame, ...parts] = [formula, ...formula.querySelectorAll("mi, mn, mo, mtext")].map((element) => element.getBoundingClientRect());
      return formula.scrollWidth > formula.clientWidth + 1 || parts.some(({ top, bottom, height }) => height > 0 && (top < frame.top || bottom > frame.bottom));
    }));

/** The text of each line of a formula, with how far in it starts. */
const linesOf = (formula) =>
  formula.evaluate((formula) => {
    const lines = [];
    let right = Infinity;
    for (const row of formula.querySelectorAll(".whole:not(:has(.whole))")) {
      const box = row.getBoundingClientRect();
      if (box.left < right - 1) lines.push({ text: "", left: box.left });
      lines.at(-1).text += row.textContent;
      right = box.right;
    }
    return lines;
  });

test("on a phone with no script, only a matrix scrolls, and lines start with a relation before a sum", () =>
  visit(SITE, "a.html", { viewport: { width: 360, height: 800 }, javaScriptEnabled: false }, async (page) => {
    await page.getByText("Solución").click();
    assert.deepEqual(await scrolls(page), [false, false, false, false, true, false]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const lines = await linesOf(page.locator(".formula").first());
    assert.deepEqual(lines.slice(0, 3).map((line) => line.text[0]), ["(", "=", "+"]);
    assert.ok(lines[0].left < lines[1].left && lines[1].left < lines[2].left);
  }));

test("on a large screen what fits is one line, a matrix takes the margin, and arrows stretch", () =>
  visit(SITE, "a.html", { viewport: { width: 1366, height: 800 } }, async (page) => {
    await page.getByText("Solución").click();
    assert.ok(!(await scrolls(page)).includes(true));
    for (const index of [0, 3]) assert.equal((await linesOf(page.locator(".formula").nth(index))).length, 1);
    assert.ok((await page.locator(".solution .formula").boundingBox()).width > 650);
    await page.evaluate(() => scrollTo(0, 0));
    // An arrow's box keeps its width, so only a picture tells whether its ink reaches both ends.
    for (const arrow of await page.locator("mover > mo").all()) {
      const { x, y, width, height } = await arrow.locator("..").boundingBox();
      for (const left of [x + 2, x + width - 10]) {
        const picture = () => page.screenshot({ fullPage: true, clip: { x: left, y, width: 8, height } });
        const shown = await picture();
        await arrow.evaluate((sign) => (sign.style.opacity = 0));
        assert.notDeepEqual(shown, await picture());
        await arrow.evaluate((sign) => (sign.style.opacity = ""));
      }
    }
  }));

test("on paper nothing is wider than the text, and neither shadows nor the inspector's marks show", () =>
  visit(SITE, "a.html", { viewport: { width: 582, height: 800 } }, async (page) => {
    await page.getByRole("button", { name: /de dónde/ }).first().click();
    await page.emulateMedia({ media: "print" });
    assert.ok(!(await scrolls(page)).includes(true));
    const marked = await page.locator(".formula, math, mn").evaluateAll((all) =>
      all.map((element) => getComputedStyle(element)).filter((style) => style.backgroundImage !== "none" || style.borderBottomWidth !== "0px" || style.outlineStyle !== "none"));
    assert.equal(marked.length, 0);
  }));
