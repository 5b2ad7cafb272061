import { pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

/** Folders of the evidence store that are yet to be removed. They outlive their workspace, so they belong to none. */
export const discardedFolders = pgTable("discarded_folders", {
  key: text("key").primaryKey(),
  dueAt: instant("due_at").notNull(),
  /** A process that is still filling it. It is due as soon as that has gone. */
  process: text("process"),
});
