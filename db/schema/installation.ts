import { pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

/**
 * What has happened to the installation as a whole.
 * `predates-thinning`: it was in use when evidence was kept for ever. `disk-warning`: its owners were last mailed.
 */
export const installationNotes = pgTable("installation_notes", {
  name: text("name", { enum: ["predates-thinning", "disk-warning"] }).primaryKey(),
  notedAt: instant("noted_at").notNull(),
});
