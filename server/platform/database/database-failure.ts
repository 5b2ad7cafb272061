const UNTRUSTED = "Name the file of the server's CA in DATABASE_URL, with sslrootcert=PATH.";

const FIXES: Record<string, string> = {
  ECONNREFUSED: "Start PostgreSQL, or correct the host and port in DATABASE_URL.",
  ENOTFOUND: "Correct the host name in DATABASE_URL.",
  EAI_AGAIN: "Correct the host name in DATABASE_URL, or check this machine's DNS.",
  CONNECT_TIMEOUT: "Check the host and port in DATABASE_URL, and any firewall in between.",
  DEPTH_ZERO_SELF_SIGNED_CERT: UNTRUSTED,
  SELF_SIGNED_CERT_IN_CHAIN: UNTRUSTED,
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNTRUSTED,
  "28P01": "Correct the user and password in DATABASE_URL.",
  "28000": "Correct the user in DATABASE_URL, or allow it in pg_hba.conf.",
  "3D000": "Create the database, or correct its name in DATABASE_URL.",
  "42501": "Make the user in DATABASE_URL the database's owner, and give it CREATEROLE for the first start.",
};

/** The socket's codes, the driver's, and PostgreSQL's own for a shutdown, a start-up and an idle transaction. */
const CONNECTION_LOST =
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|CONNECT(ION)?_\w+|08\w{3}|57P0[123]|25P03)$/;

function rootOf(error: unknown): Error & { code?: string } {
  let root = error as Error;
  while (root.cause instanceof Error) root = root.cause;
  return root;
}

/** The server went away, so the same work may succeed later. */
export function isConnectionLoss(error: unknown): boolean {
  return error instanceof Error && CONNECTION_LOST.test(rootOf(error).code ?? "");
}

/** Why PostgreSQL could not be used, and what to do about it. */
export function explainDatabaseFailure(error: unknown): {
  detail: string;
  fix: string;
} {
  const root = rootOf(error);
  return {
    detail: `PostgreSQL could not be used: ${root.message || root.code}.`,
    fix: FIXES[root.code ?? ""] ?? "Check DATABASE_URL, or unset it to use the built-in database.",
  };
}
