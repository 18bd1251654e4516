import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { defineConfig, type Plugin } from "vite";

/** Writes the service worker, with the list of the site's files and a version that changes with any of them. */
function offline(): Plugin {
  return {
    name: "offline",
    writeBundle({ dir = "dist" }) {
      const entries = readdirSync(dir, { recursive: true, withFileTypes: true });
      const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
      const hash = createHash("sha256");
      for (const path of paths.sort()) hash.update(readFileSync(path));
      const files = paths.map((path) => relative(dir, path).replaceAll("\\", "/"));
      const site = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files });
      writeFileSync(join(dir, "offline.js"), `const SITE = ${site};\n${readFileSync("offline/worker.js", "utf8")}`);
    },
  };
}

/** Has the browser refuse any other host, and any script that is not one of the site's files. */
function sealed(): Plugin {
  const content = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:; base-uri 'none'";
  return {
    name: "sealed",
    apply: "build",
    transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content } }],
  };
}

export default defineConfig({
  base: "./",
  plugins: [sealed(), offline()],
  build: { target: "es2022", assetsInlineLimit: 0, modulePreload: false, reportCompressedSize: false },
  worker: { format: "es" },
  // The board is shared with the reports, whose code lies in the Rust package.
  server: { fs: { allow: [".", "../src"] } },
});
