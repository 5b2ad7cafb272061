import { eq, lt } from "drizzle-orm";
import { DAY, iso } from "@/core/values/time";
import { describeShortage } from "@/core/workspace/disk";
import { workspaces } from "@/db/schema/accounts";
import { installationNotes as notes } from "@/db/schema/installation";
import type { Platform } from "@/server/platform/platform";
import { findShortage } from "@/server/platform/storage/disk-space";
import { listMembers } from "../members/list-members";

/** Logs a disk that is nearly full, and mails every owner about it once a day. Any number of processes may. */
export async function warnOfDisk(platform: Platform, now: number): Promise<void> {
  const { config, db, log, mailer } = platform;
  const shortage = await findShortage(config);
  if (!shortage) return;
  const warning = describeShortage(shortage);
  log.warn(shortage, warning);
  if (!mailer) return;

  const owners = new Set<string>();
  for (const { id } of await db.select({ id: workspaces.id }).from(workspaces)) {
    for (const { email, role } of await listMembers({ platform, workspaceId: id }))
      if (role === "owner") owners.add(email);
  }
  if (owners.size === 0) return;
  const claimed = await db
    .insert(notes)
    .values({ name: "disk-warning", notedAt: iso(now) })
    .onConflictDoUpdate({
      target: notes.name,
      set: { notedAt: iso(now) },
      setWhere: lt(notes.notedAt, iso(now - DAY)),
    })
    .returning();
  if (claimed.length === 0) return;

  const mail = { subject: "Playproof's disk is nearly full", text: `${warning}\n\n${config.publicUrl}\n` };
  let sent = 0;
  for (const to of owners) {
    await mailer.send({ ...mail, to }).then(
      () => sent++,
      (err: unknown) => log.error({ err }, "A warning could not be mailed"),
    );
  }
  // Nobody has heard, so the next round tries again.
  if (sent === 0) await db.delete(notes).where(eq(notes.name, "disk-warning"));
}
