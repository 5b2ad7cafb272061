import { readdir, readFile } from "node:fs/promises";

/** The memory of its own that each process of a group holds, summed. One that ends meanwhile counts as none. */
export async function groupMemoryBytes(groupId: number): Promise<number> {
  const ids = (await readdir("/proc")).filter((name) => /^\d+$/.test(name));
  const statuses = await Promise.all(ids.map((id) => readFile(`/proc/${id}/status`, "utf8").catch(() => "")));
  const figure = (status: string, name: string): number =>
    Number(status.split(`\n${name}:`)[1]?.match(/\d+/)?.[0] ?? 0);
  return statuses
    .filter((status) => figure(status, "NSpgid") === groupId)
    .reduce((sum, status) => sum + 1024 * figure(status, "RssAnon"), 0);
}
