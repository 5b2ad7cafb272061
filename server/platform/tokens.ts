import { createHash, randomBytes, timingSafeEqual } from "node:crypto";

/** A secret for a link or a key, and the hash to store in its place. */
export function newToken(prefix = ""): { token: string; tokenHash: string } {
  const token = prefix + randomBytes(24).toString("hex");
  return { token, tokenHash: hashToken(token) };
}

/** In a time that says nothing of the secret, not even its length. */
export function isSameSecret(secret: string, given: string): boolean {
  return timingSafeEqual(Buffer.from(hashToken(secret)), Buffer.from(hashToken(given)));
}

/** A token is too long to guess, so it needs no slow hash. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
