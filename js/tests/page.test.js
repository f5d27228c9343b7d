// The page in Chromium, from a file server that sends no special headers.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { once } from "node:events";
import { extname } from "node:path";
import { after, test } from "node:test";

import { open, shows } from "./browser.js";
import { here } from "./helpers.js";

// The module goes out with no type, as from an old server.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const server = createServer((request, response) => {
  const path = new URL(request.url, "http://127.0.0.1").pathname.replace("/class/", "/");
  readFile(here(`../site${path}`)).then(
    (content) =>
      response.setHeader("Content-Type", TYPES[extname(path)] ?? "application/octet-stream").end(content),
    () => response.writeHead(404).end(),
  );
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");
after(() => server.close());
const address = `http://127.0.0.1:${server.address().port}/class/index.html`;

const square = (page, row, column) => page.getByRole("button", { name: `Row ${row}, column ${column}:` });
const says = (page, label) => page.getByRole("button", { name: label, exact: true }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("each move shows the attacks, the clashes, the count and the heat map", async (t) => {
  const page = await open(t, address);
  await shows(page, "#total", "92");
  await says(page, "Row 3, column 0: 18 solutions");
  await shows(page, "#least", "4");
  await shows(page, "#most", "18");

  await square(page, 3, 3).click();
  await square(page, 4, 1).click();
  await shows(page, "#total", "2");
  await says(page, "Row 0, column 0: attacked");
  assert.equal(new URL(page.url()).hash, "#n=8&queens=3,3;4,1");

  await square(page, 3, 7).click();
  await shows(page, "#caption", "solutions: 2 queens clash");
  await says(page, "Row 3, column 3: queen, clash");
  await says(page, "Row 4, column 1: queen");
  await press(page, "Undo");
  await shows(page, "#total", "2");

  await press(page, "Clear");
  await page.getByLabel("Blocks").check();
  await square(page, 0, 0).click();
  await shows(page, "#total", "88");
  await page.reload();
  await says(page, "Row 0, column 0: blocked");
});

test("solutions are stepped through, drawn and placed", async (t) => {
  const page = await open(t, `${address}#n=4`);
  await shows(page, "#total", "2");
  for (const [button, text] of [
    ["Next", "Solution 1 of 2: rows 1, 3, 0, 2."],
    ["Next", "Solution 2 of 2: rows 2, 0, 3, 1."],
    ["Next", "Solution 1 of 2: rows 1, 3, 0, 2."],
    ["Previous", "Solution 2 of 2: rows 2, 0, 3, 1."],
    ["Random", /^A random solution: rows (1, 3, 0, 2|2, 0, 3, 1)/],
  ]) {
    await press(page, button);
    await shows(page, "#shown", text);
  }
  assert.equal(await page.locator("#board .shown").count(), 4);

  await square(page, 1, 0).click();
  assert.equal(await page.locator("#board .shown").count(), 0);
  await press(page, "Complete the board");
  await shows(page, "#caption", /Solved/);
  assert.equal(new URL(page.url()).hash, "#n=4&queens=1,0;3,1;0,2;2,3");
});

test("a long count shows progress, stops, and leaves the page working", async (t) => {
  const page = await open(t, `${address}#n=26`);
  await shows(page, "#counting span", /^Counting \d+%/);
  await press(page, "Next");
  await shows(page, "#shown", /^Solution 1: rows 0, 2, 4, 1, 3/);
  await press(page, "Stop the count");
  await shows(page, "#total", "Stopped");
  await press(page, "Count again");
  await shows(page, "#counting span", /^Counting/);
  await page.getByLabel("Size").selectOption("6");
  await shows(page, "#total", "4");
});

test("no result belongs to an earlier board", async (t) => {
  const page = await open(t, `${address}#n=4`);
  await shows(page, "#total", "2");
  // Moves come at every stage of the counts, and each state that could be painted is recorded.
  const seen = await page.evaluate(async () => {
    const [size, total, most] = ["#size", "#total", "#most"].map((selector) =>
      document.querySelector(selector),
    );
    const seen = new Set();
    const record = () => seen.add(`${size.value} ${total.textContent} ${most.textContent}`);
    new MutationObserver(record).observe(document.body, { subtree: true, childList: true });
    for (let move = 0; move < 30; move++) {
      document.querySelector(move % 2 ? "#smaller" : "#larger").click();
      await new Promise((resolve) => setTimeout(resolve, (move * 7) % 60));
    }
    return [...seen];
  });
  const possible = ["4 … 0", "4 2 0", "4 2 1", "5 … 0", "5 10 0", "5 10 2"];
  assert.deepEqual(
    seen.filter((state) => !possible.includes(state)),
    [],
  );
  await shows(page, "#total", "2");
});

test("a bad address gets a message, and stays text", async (t) => {
  const page = await open(t, `${address}#n=<b>8</b>`);
  await shows(page, "#problem", "This link holds no board: “<b>8</b>” is no size.");
  for (const [hash, message] of [
    ["n=8&queens=9,9", /square 9,9 is off the 8 x 8 board/],
    ["n=8&queens=1,", /“1,” is no row and column/],
    ["n=99999999999", /sizes from 1 to 32/],
    ["n=8&queen=1,1", /“queen” is not/],
    ["queens=1,1", /no size, such as/],
  ]) {
    await page.goto(`${address}#${hash}`);
    await shows(page, "#problem", message);
  }
  await page.goto(`${address}#n=5`);
  await shows(page, "#total", "10");
  assert.equal(await page.locator("#problem").textContent(), "");
});

test("pasted text loads, or gets a message and stays", async (t) => {
  const page = await open(t, address);
  await shows(page, "#total", "92");
  await page.getByText("The board as text").click();
  const load = async (text) => {
    await page.locator("#text").fill(text);
    await press(page, "Load this text");
  };
  const markup = '{"n": 4, "<b>x</b>": [1]}';
  await load(markup);
  await shows(page, "#text-problem", /<b>x<\/b>/);
  assert.equal(await page.locator("#text").inputValue(), markup);
  await load('{"n": 8, "blocked": [[0, 0]], "excluded": [{"sum": 7}, {"difference": 0}]}');
  await shows(page, "#total", "12");
});

test("the keyboard alone plays", async (t) => {
  const page = await open(t, `${address}#n=4`);
  await shows(page, "#total", "2");
  for (const key of ["Tab", "ArrowUp", "ArrowDown", "Enter", "End", "b", "ArrowDown", "q"])
    await page.keyboard.press(key);
  assert.equal(new URL(page.url()).hash, "#n=4&queens=1,0;2,3&blocked=1,3");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.equal(await page.getByLabel("Size").inputValue(), "3");
});

test("a phone fits the largest board, and takes taps", async (t) => {
  const page = await open(t, `${address}#n=32&queens=0,0;0,1`, {
    viewport: { width: 320, height: 640 },
    hasTouch: true,
  });
  await shows(page, "#total", "0");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await square(page, 31, 31).tap();
  await shows(page, "#caption", /3 queens clash/);
});
