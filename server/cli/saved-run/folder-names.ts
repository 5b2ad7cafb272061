const MAX_LENGTH = 60;

/** A sub-folder name for each target. The same targets get the same names, which is how baselines are matched. */
export function folderNames(targets: string[]): string[] {
  const taken = new Set<string>();
  return targets.map((target) => {
    const slug = target
      .toLowerCase()
      .replace(/^https?:\/\//, "")
      .replace(/[^\p{L}\p{N}]+/gu, "-");
    const base = [...slug].slice(-MAX_LENGTH).join("").replace(/^-|-$/g, "") || "game";
    let name = base;
    for (let count = 2; taken.has(name); count++) name = `${base}-${count}`;
    taken.add(name);
    return name;
  });
}
