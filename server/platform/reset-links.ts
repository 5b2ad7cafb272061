import { createVault, type Vault } from "./vault";

const VALID_MS = 3_600_000;

export interface ResetClaim {
  email: string;
  /** A link that an operator handed over proves nothing about the address. */
  mailed: boolean;
  issuedAt: number;
}

// Links are sealed and not stored, so an operator can make one while the server holds the built-in database.
const vaultFor = (secret: string): Vault => createVault(`password reset ${secret}`);

export function resetLink(publicUrl: string, secret: string, claim: Omit<ResetClaim, "issuedAt">): string {
  const token = vaultFor(secret).seal(JSON.stringify({ ...claim, issuedAt: Date.now() }));
  return `${publicUrl}/reset-password/${token}`;
}

/** Null for a token that is forged or has expired. */
export function readResetToken(secret: string, token: string): ResetClaim | null {
  try {
    const claim: ResetClaim = JSON.parse(vaultFor(secret).open(token));
    return Date.now() - claim.issuedAt < VALID_MS ? claim : null;
  } catch {
    return null;
  }
}
