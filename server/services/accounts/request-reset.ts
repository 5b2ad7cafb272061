import { eq } from "drizzle-orm";
import { users } from "@/db/schema/accounts";
import type { Platform } from "@/server/platform/platform";
import { resetLink } from "@/server/platform/reset-links";
import { Refusal } from "../refusal";

/** Answers alike, and as fast, whether or not the address has an account. */
export async function requestReset(platform: Platform, email: string, clientAddress: string): Promise<void> {
  const { db, config, secrets, mailer, limits, log } = platform;
  if (!mailer) throw new Refusal("CONFLICT", "This server sends no mail. Ask its operator for a reset link.");
  if (!(await limits.resetByAddress.take(clientAddress)) || !(await limits.resetByEmail.take(email))) {
    throw new Refusal("TOO_MANY_REQUESTS", "Too many reset links were asked for. Try again in an hour.");
  }
  const send = async (): Promise<void> => {
    if ((await db.$count(users, eq(users.email, email))) === 0) return;
    const link = resetLink(config.publicUrl, secrets.session, { email, mailed: true });
    await mailer.send({
      to: email,
      subject: "Reset your Playproof password",
      text: `Open this link within an hour to choose a new password:\n\n${link}\n\nIf you did not ask for it, ignore this message. Your password has not changed.\n`,
    });
  };
  send().catch((err: unknown) => log.error({ err }, "A password reset could not be mailed"));
}
