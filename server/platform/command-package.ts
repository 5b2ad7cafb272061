import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { create } from "tar";
import { packageRoot } from "./package-root";

/** The built web app is left out: it is large, and holds keys that were made for this build. */
const FILES = ["bin", "dist", "samples", "LICENSE"];
const FOR_THE_WEB_APP = /^(next|next-auth|react|react-dom)$/;

/** This release's command line, as a package that `npm install` takes. Playproof is not on the npm registry. */
export async function packCommand(): Promise<Buffer> {
  const root = packageRoot();
  const { name, version, description, license, type, engines, bin, dependencies } = JSON.parse(
    await readFile(join(root, "package.json"), "utf8"),
  );
  const needed = Object.entries(dependencies).filter(([dependency]) => !FOR_THE_WEB_APP.test(dependency));
  const manifest = {
    name,
    version,
    description,
    license,
    type,
    engines,
    bin,
    dependencies: Object.fromEntries(needed),
  };
  const folder = await mkdtemp(join(tmpdir(), "playproof-package-"));
  try {
    for (const file of FILES) await cp(join(root, file), join(folder, "package", file), { recursive: true });
    await writeFile(join(folder, "package/package.json"), JSON.stringify(manifest, null, 2));
    return await create({ cwd: folder, gzip: true, portable: true }, ["package"]).concat();
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
