import { existsSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { dirname } from "node:path";
import type { DiskShortage } from "@/core/workspace/disk";
import type { Config } from "../config";
import { evidenceFolder } from "./open-store";

const MIB = 2 ** 20;
const RESERVE_MIB = 1024;
/** For a disk so small that the usual reserve would be much of it. */
const RESERVE_SHARE = 0.1;

async function measure(config: Config, folder: string): Promise<Omit<DiskShortage, "level">> {
  if (!existsSync(folder)) return measure(config, dirname(folder));
  const { bavail, blocks, bsize } = await statfs(folder);
  const usual = Math.min(RESERVE_MIB, Math.floor((RESERVE_SHARE * blocks * bsize) / MIB));
  return { freeMiB: Math.floor((bavail * bsize) / MIB), reserveMiB: config.diskReserveMiB ?? usual };
}

/** Whether the evidence store can take this much more, and still leave its reserve. A bucket always can. */
export async function hasRoom(config: Config, bytes = 0): Promise<boolean> {
  if (config.s3) return true;
  const { freeMiB, reserveMiB } = await measure(config, evidenceFolder(config));
  return freeMiB - bytes / MIB >= reserveMiB;
}

/** Of the disks that hold the evidence and the built-in database. Null while they have room. */
export async function findShortage(config: Config): Promise<DiskShortage | null> {
  const folders = [!config.s3 && evidenceFolder(config), !config.databaseUrl && config.dataDir];
  for (const folder of folders) {
    const space = folder && (await measure(config, folder));
    if (space && space.freeMiB < 2 * space.reserveMiB)
      return { ...space, level: (await hasRoom(config)) ? "low" : "full" };
  }
  return null;
}
