// The package under Vite, with no configuration.

import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { build, createServer, preview } from "vite";

import { open, shows } from "./browser.js";

const root = mkdtempSync(join(tmpdir(), "nqueens-vite-"));
after(() => rmSync(root, { recursive: true }));

for (const name of ["package.json", "dist"]) {
  const source = new URL(`../${name}`, import.meta.resolve("nqueens-fast"));
  cpSync(source, join(root, "node_modules/nqueens-fast", name), { recursive: true });
}
writeFileSync(join(root, "package.json"), "{}");
writeFileSync(
  join(root, "index.html"),
  `<p></p><script type="module">
    import { count } from "nqueens-fast";
    count(17).catch(String).then((total) => (document.querySelector("p").textContent = total));
  </script>`,
);
const config = {
  root,
  logLevel: "warn",
  server: { host: "127.0.0.1", port: 0 },
  preview: { host: "127.0.0.1", port: 0 },
};

async function counts(t, server) {
  t.after(() => server.close());
  await shows(await open(t, server.resolvedUrls.local[0]), "p", "95815104");
}

test("the development server", async (t) => {
  await counts(t, await (await createServer(config)).listen());
});

test("a build", async (t) => {
  await build(config);
  await counts(t, await preview(config));
});
