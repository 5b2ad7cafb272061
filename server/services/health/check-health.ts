import { sql } from "drizzle-orm";
import type { Platform } from "@/server/platform/platform";

/** Whether the database answers. */
export function checkHealth({ db, log }: Platform): Promise<boolean> {
  return db.execute(sql`select 1`).then(
    () => true,
    (err: unknown) => {
      log.error({ err }, "The database did not answer a health check");
      return false;
    },
  );
}
