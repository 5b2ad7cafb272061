import { readdir } from "node:fs/promises";
import { join } from "node:path";

/** The path as the build spells it, or null. Folders are listed, since a disk may itself ignore case. */
export async function spellingOf(root: string, path: string): Promise<string | null> {
  const found: string[] = [];
  for (const part of path.split("/").filter(Boolean)) {
    const names = await readdir(join(root, ...found)).catch(() => []);
    const same = (fold: (name: string) => string): string | undefined =>
      names.find((name) => fold(name) === fold(part));
    const name =
      names.find((listed) => listed === part) ??
      same((text) => text.normalize()) ??
      same((text) => text.normalize().toLowerCase());
    if (name === undefined || name.startsWith(".")) return null;
    found.push(name);
  }
  return found.join("/");
}
