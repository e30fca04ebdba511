// Usage: node bundle.mjs OPTIONS.json METAFILE.json
// Runs esbuild with the given options on top of those that every bundle shares.

import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const [options, metafile] = process.argv.slice(2);

// Every browser that can run the game reads WOFF2, so the older copy of each font is left out.
const woff2Only = {
  name: "woff2-only",
  setup(bundler) {
    bundler.onLoad({ filter: /@fontsource.*\.css$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/,\s*url\([^)]*\.woff\)[^;]*/g, ""),
      loader: "css",
    }));
  },
};

try {
  const result = await build({
    bundle: true,
    format: "esm",
    target: "es2022",
    jsx: "automatic",
    jsxImportSource: "preact",
    nodePaths: ["node_modules"],
    loader: { ".md": "text", ".py": "text", ".png": "file", ".svg": "file", ".woff2": "file" },
    plugins: [woff2Only],
    metafile: true,
    logLevel: "warning",
    ...JSON.parse(await readFile(options, "utf8")),
  });
  await writeFile(metafile, JSON.stringify(result.metafile));
} catch (error) {
  // esbuild has already printed the errors that it found in the sources.
  if (!error.errors) throw error;
  process.exitCode = 1;
}
