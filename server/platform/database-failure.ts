const FIXES: Record<string, string> = {
  ECONNREFUSED: "Start PostgreSQL, or correct the host and port in DATABASE_URL.",
  ENOTFOUND: "Correct the host name in DATABASE_URL.",
  EAI_AGAIN: "Correct the host name in DATABASE_URL, or check this machine's DNS.",
  CONNECT_TIMEOUT: "Check the host and port in DATABASE_URL, and any firewall in between.",
  "28P01": "Correct the user and password in DATABASE_URL.",
  "28000": "Correct the user in DATABASE_URL, or allow it in pg_hba.conf.",
  "3D000": "Create the database, or correct its name in DATABASE_URL.",
  "42501": "Make the user in DATABASE_URL the database's owner, and give it CREATEROLE for the first start.",
};

/** Why PostgreSQL could not be used, and what to do about it. */
export function explainDatabaseFailure(error: unknown): {
  detail: string;
  fix: string;
} {
  let root = error as Error & { code?: string };
  while (root.cause instanceof Error) root = root.cause;
  return {
    detail: `PostgreSQL could not be used: ${root.message || root.code}.`,
    fix: FIXES[root.code ?? ""] ?? "Check DATABASE_URL, or unset it to use the built-in database.",
  };
}
