import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

const CIPHER = "aes-256-gcm";
const FORMAT = "v1";

/** Encrypts what the database must not hold in the clear. */
export interface Vault {
  seal(text: string): string;
  /** Throws if it was sealed with another installation's secret, or has been changed. */
  open(sealed: string): string;
}

export function createVault(secret: string): Vault {
  const key = Buffer.from(hkdfSync("sha256", secret, "", "playproof vault", 32));
  return {
    seal(text) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
      return [FORMAT, ...[nonce, body, cipher.getAuthTag()].map((part) => part.toString("base64url"))].join(
        ".",
      );
    },
    open(sealed) {
      try {
        const [nonce, body, tag] = sealed
          .split(".")
          .slice(1)
          .map((part) => Buffer.from(part, "base64url")) as [Buffer, Buffer, Buffer];
        const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: 16 }).setAuthTag(tag);
        return Buffer.concat([decipher.update(body), decipher.final()]).toString("utf8");
      } catch {
        throw new Error(
          "A stored secret cannot be decrypted. Give every process the same PLAYPROOF_SECRET, or enter the secret again.",
        );
      }
    },
  };
}
