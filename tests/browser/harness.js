import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = join(ROOT, "dist");
export const TREBEJO = process.env.TREBEJO ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "release/trebejo");
const SUB_PATH = "/una/ruta/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

const onPath = (...names) => process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
export const CHROMIUM = process.env.CHROMIUM ?? onPath("chromium");
export const FIREFOX = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
const browser = await chromium.launch({ executablePath: CHROMIUM });
const server = createServer((request, response) => {
  const file = join(DIST, decodeURIComponent(new URL(request.url, "http://localhost").pathname.slice(SUB_PATH.length)));
  const exists = request.url.startsWith(SUB_PATH) && existsSync(file);
  response.writeHead(exists ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(exists ? readFileSync(file) : "");
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
after(async () => {
  await browser.close();
  server.close();
});

export const FROM_DISK = `${pathToFileURL(DIST)}/`;
export const FROM_SERVER = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;

/** Opens a page for a test, which fails on any console error or any request that does not start with `base`. */
export async function visit(base, name, options, use) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", ...options });
  const [page, problems, requests] = [await context.newPage(), [], []];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  try {
    await page.goto(base + name);
    await use(page, requests);
    assert.deepEqual([...problems, ...requests.filter((url) => !url.startsWith(base) && !url.startsWith("data:"))], []);
  } finally {
    await context.close();
  }
}

/** Builds a site in a folder, and gives the address of its output. */
export function build(root) {
  execFileSync(TREBEJO, ["build", "--root", root]);
  return `${pathToFileURL(join(root, "dist"))}/`;
}

/** Builds a site of some pages, by name, that lasts as long as the tests. */
export function buildPages(pages) {
  const root = mkdtempSync(join(tmpdir(), "trebejo-"));
  after(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "content"));
  for (const [name, text] of Object.entries(pages)) writeFileSync(join(root, "content", name), text);
  return build(root);
}

export function solve(...args) {
  return execFileSync(TREBEJO, ["solve", ...args.map(String), "--json"], { encoding: "utf8" }).trim().split("\n").map((line) => JSON.parse(line));
}

export const pointer = {
  name: "pointer",
  press: (control) => control.click(),
  pick: (menu, label) => menu.selectOption({ label }),
  async cell(picture, column, row, side) {
    assert.equal(await picture.locator(".cursor").isVisible(), false);
    await picture.scrollIntoViewIfNeeded();
    const cells = picture.locator(".cells");
    const { x, y, width, height } = await ((await cells.count()) ? cells : picture).boundingBox();
    await picture.page().mouse.click(x + (width * (column + 0.5)) / side, y + (height * (row + 0.5)) / side);
  },
};

const keyboard = {
  name: "keyboard",
  press: (control) => control.press("Enter"),
  async pick(menu, label) {
    const index = (await menu.locator("option").allTextContents()).indexOf(label);
    for (const key of ["Home", ...Array(index).fill("ArrowDown")]) await menu.press(key);
  },
  async cell(picture, column, row, side) {
    await picture.focus();
    const [atColumn, atRow] = await picture.locator(".cursor").evaluate((cursor, side) => {
      const cell = cursor.width.baseVal.value + 2;
      const left = cursor.ownerSVGElement.viewBox.baseVal.width - cell * side;
      return [(cursor.x.baseVal.value - 1 - left) / cell, (cursor.y.baseVal.value - 1) / cell].map(Math.round);
    }, side);
    const steps = (count, forward, back) => Array(Math.abs(count)).fill(count > 0 ? forward : back);
    for (const key of [...steps(column - atColumn, "ArrowRight", "ArrowLeft"), ...steps(row - atRow, "ArrowDown", "ArrowUp"), "Enter"]) {
      await picture.page().keyboard.press(key);
    }
    assert.ok(await picture.locator(".cursor").isVisible());
  },
};

/** Runs a test of one figure by pointer and by keyboard, from the disk and from a server, and in the single-file copy. */
export function interaction(title, article, selector, use) {
  const places = [[FROM_DISK, "", "file://"], [FROM_SERVER, "", "a sub-path"]];
  const ways = [...places.flatMap((place) => [[...place, pointer], [...place, keyboard]]), [`${FROM_DISK}descargas/${article}.html`, null, "a single file", pointer]];
  for (const [base, name, where, hand] of ways) {
    test(`${title} (${hand.name}, ${where})`, () =>
      visit(base, name === null ? "" : `${article}.html`, {}, (page, requests) => {
        const figure = page.locator(selector);
        return use({
          page,
          requests,
          figure,
          hand,
          press: (name) => hand.press(figure.getByRole("button", { name, exact: typeof name === "string" })),
          pick: (name, label) => hand.pick(figure.getByRole("combobox", { name, exact: true }), label),
          square: (name) => hand.cell(figure.locator("svg.playable"), name.charCodeAt(0) - 97, 8 - Number(name[1]), 8),
          said: () => figure.locator(".status[role=status]").textContent(),
        });
      }));
  }
}
