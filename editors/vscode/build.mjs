import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

// Without this keyword of its own, VS Code underlines the trailing commas that suitewise accepts.
const schema = JSON.parse(await readFile("../../docs/suitewise.schema.json", "utf8"));
await writeFile(
  "dist/suitewise.schema.json",
  JSON.stringify({ ...schema, allowTrailingCommas: true }),
);
