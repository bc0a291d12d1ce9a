// Bundles each folder that has an index.ts. Name folders to build only those.
// With --check, nothing is written, and a bundle that differs from its source fails.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";

const outdir = "../boardwidget/widgets/static";
const check = process.argv.includes("--check");
const named = process.argv.slice(2).filter((word) => word !== "--check");
const bundles = named.length ? named : readdirSync(".").filter((d) => existsSync(`${d}/index.ts`));

const { outputFiles } = await build({
  entryPoints: bundles.flatMap((out) => [
    { in: `${out}/index.ts`, out },
    { in: `${out}/style.css`, out },
    ...(existsSync(`${out}/worker.ts`) ? [{ in: `${out}/worker.ts`, out: `${out}-worker` }] : []),
  ]),
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox121", "safari16.4"],
  write: false,
});

mkdirSync(outdir, { recursive: true });
for (const { path, text } of outputFiles) {
  if (!check) {
    writeFileSync(path, text);
    console.log(`${basename(path)}: ${(text.length / 1000).toFixed(1)} KB`);
  } else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${basename(path)} is stale. Run "npm run build" in js/.`);
    process.exitCode = 1;
  }
}
