import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type Plugin } from "vite";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Writes sw.js with the files that the page needs while the server is down: the shell and the stored-data view. */
function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    enforce: "post",
    generateBundle(_, bundle) {
      const files = new Set(["", "icon.svg"]);
      const add = (name: string) => {
        const chunk = bundle[name];
        if (files.has(name) || chunk?.type !== "chunk") return;
        for (const file of [name, ...(chunk.viteMetadata?.importedCss ?? [])]) files.add(file);
        chunk.imports.forEach(add);
      };
      for (const chunk of Object.values(bundle)) {
        if (chunk.type === "chunk" && (chunk.isEntry || chunk.name === "StoredData")) add(chunk.fileName);
      }
      const paths = JSON.stringify([...files].map((file) => `/${file}`));
      const version = createHash("sha256").update(paths).digest("hex").slice(0, 12);
      const worker = readFileSync(here("src/service-worker.js"), "utf8");
      const source = `const FILES = ${paths};\nconst CACHE = "wolverine-${version}";\n${worker}`;
      this.emitFile({ type: "asset", fileName: "sw.js", source });
    },
  };
}

export default defineConfig({
  plugins: [serviceWorker()],
  resolve: { alias: { "@": here("src") } },
  build: {
    outDir: "../functions/wolverine/static",
    emptyOutDir: true,
    assetsInlineLimit: 0, // The content security policy allows no data: URL.
    modulePreload: { polyfill: false },
    cssTarget: ["chrome123", "firefox120", "safari17.5"], // The first with light-dark().
    reportCompressedSize: false,
  },
});
