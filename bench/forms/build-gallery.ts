import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packageRoot } from "@/server/platform/package-root";

/** Installs the libraries beside their pages, and builds one page for each. Gives the folder to serve. */
export async function buildGallery(libraries: string[]): Promise<string> {
  const gallery = join(packageRoot(), "bench/forms/gallery");
  if (!existsSync(join(gallery, "node_modules")))
    execFileSync("npm", ["ci", "--ignore-scripts", "--loglevel=error"], {
      cwd: gallery,
      stdio: ["ignore", 2, 2],
    });
  const outdir = join(gallery, "dist");
  await build({
    entryPoints: libraries.map((library) => join(gallery, `${library}.jsx`)),
    outdir,
    bundle: true,
    minify: true,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
    loader: { ".png": "dataurl" },
    logLevel: "error",
  });
  for (const library of libraries) {
    const styles = existsSync(join(outdir, `${library}.css`))
      ? `<link rel="stylesheet" href="${library}.css">`
      : "";
    const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>${library}</title>${styles}<body><script src="${library}.js"></script>`;
    writeFileSync(join(outdir, `${library}.html`), page);
  }
  return outdir;
}
