// Times the frames of a scene of 100 objects in Chromium, as one of its points is dragged round.
//
//     node benches/scene.js [BINARY]
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const FRAMES = 300;

/** Ten triangles, each made from the one before, with ten objects each: five named points, and five paths and marks. */
function scene() {
  const lines = ["A0 = point(0, 0)", "B0 = point(9, 1)", "C0 = point(3, 7)"];
  for (let level = 1; level <= 10; level++) {
    const [A, B, C, a, b, c] = [level, level - 1].flatMap((index) => [`A${index}`, `B${index}`, `C${index}`]);
    lines.push(
      `${A} = (7*${a} + ${b}) / 8`, `${B} = (7*${b} + ${c}) / 8`, `${C} = (7*${c} + ${a}) / 8`,
      `H${level} = orthocenter(${A}, ${B}, ${C})`, `F${level} = foot(${C}, line(${A}, ${B}))`,
      `draw ${A}, ${B}, ${C}, H${level}, F${level}, polygon(${A}, ${B}, ${C}), circle(${A}, ${B}, ${C})`,
      `draw perpendicular_bisector(${A}, ${B}), segment(${C}, F${level}), angle(${A}, ${B}, ${C})`,
    );
  }
  return `\`\`\`scene\n${lines.join("\n")}\nshow area(A10, B10, C10)\n\`\`\`\n`;
}

/**
 * Runs in the page. For each frame, gives the time of the script, and that with the styling and layout that follow.
 * @param {number} frames
 */
function drag(frames) {
  const point = /** @type {Element} */ (document.querySelector('[data-point="C0"]'));
  const { x, y, width, height } = point.getBoundingClientRect();
  /** @type {(type: string, turn: number) => void} */
  const send = (type, turn) => {
    const [clientX, clientY] = [x + width / 2 + 60 * Math.sin(turn), y + height / 2 + 60 - 60 * Math.cos(turn)];
    point.dispatchEvent(new PointerEvent(type, { clientX, clientY, pointerId: 1, bubbles: true }));
  };
  send("pointerdown", 0);
  const [script, whole] = [[], []];
  for (let frame = 1; frame <= frames; frame++) {
    const start = performance.now();
    send("pointermove", frame / 20);
    script.push(performance.now() - start);
    point.getBoundingClientRect();
    whole.push(performance.now() - start);
  }
  if (point.getBoundingClientRect().x === x) throw new Error("the point has not moved");
  return [script, whole].map((times) => times.sort((a, b) => a - b)[frames / 2].toFixed(1));
}

const root = mkdtempSync(join(tmpdir(), "trebejo-"));
mkdirSync(join(root, "content"));
writeFileSync(join(root, "content/escena.md"), scene());
execFileSync(process.argv[2] ?? "target/release/trebejo", ["build", "--root", root]);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
await page.goto(pathToFileURL(join(root, "dist/escena.html")).href);
const [script, whole] = await page.evaluate(drag, FRAMES);
console.log(`The median frame of 100 objects takes ${script} ms of script, and ${whole} ms with the browser's styling and layout.`);
await browser.close();
rmSync(root, { recursive: true });
