import sharp from "sharp";
import { z } from "zod";
import { DAY } from "@/core/values/time";
import type { Platform } from "@/server/platform/platform";

const LIFE_MS = 7 * DAY;
const WIDTH = 800;

const grant = z.object({ alertPicture: z.string(), expires: z.number() });

/** As a JPEG, because Slack and many mail programs show no WebP. Null if it is gone or unreadable. */
export async function readAlertPicture({ store }: Platform, key: string): Promise<Buffer | null> {
  try {
    const bytes = await store.read(key);
    return (
      bytes &&
      (await sharp(bytes).resize(WIDTH, WIDTH, { fit: "inside", withoutEnlargement: true }).jpeg().toBuffer())
    );
  } catch {
    return null;
  }
}

/** An address that shows this one picture to anyone who has it, for a week. */
export function alertPictureUrl({ vault, config }: Platform, key: string, now: number): string {
  const token = vault.seal(JSON.stringify({ alertPicture: key, expires: now + LIFE_MS }));
  return `${config.publicUrl}/api/alert-picture/${token}.jpg`;
}

export async function openAlertPicture(
  platform: Platform,
  name: string,
  now = Date.now(),
): Promise<Buffer | null> {
  try {
    const { alertPicture, expires } = grant.parse(
      JSON.parse(platform.vault.open(name.replace(/\.jpg$/, ""))),
    );
    return now < expires ? await readAlertPicture(platform, alertPicture) : null;
  } catch {
    return null;
  }
}
