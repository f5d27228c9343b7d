import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";

import { chromium } from "playwright-core";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Opens an address for one test, which fails if the page throws anything. */
export async function open(t, address, options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.setDefaultTimeout(60_000);
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(address);
  return page;
}

/** Waits until an element has this text. */
export async function shows(page, selector, text) {
  const target = page.locator(selector);
  const exact = typeof text === "string" ? page.getByText(text, { exact: true }) : page.getByText(text);
  await target
    .and(exact)
    .waitFor()
    .catch(async () => assert.fail(`${selector} shows ${await target.textContent()}`));
}
