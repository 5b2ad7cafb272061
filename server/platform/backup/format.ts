import { z } from "zod";

/** Rises when an older release could no longer read the archive's layout. New tables and columns do not count. */
export const FORMAT = 2;
export const MANIFEST = "playproof-backup.json";
/** Rows and small files are gathered in parts of about this size, since a zip's index is held in memory. A larger file is streamed. */
export const PART_BYTES = 4 * 2 ** 20;

const contents = {
  createdAt: z.string(),
  /** The time of the database's last migration, as the journal has it. */
  level: z.int(),
  /** How many each table has. */
  rows: z.record(z.string(), z.int()),
  /** Null if evidence was left out. */
  files: z.int().nullable(),
  parts: z.int(),
};

export const manifestSchema = z.discriminatedUnion("format", [
  z.object({ format: z.literal(1), secret: z.string().min(32), ...contents }),
  // `keyCheck` is sealed as stored secrets are, so only their key opens it.
  z.object({ format: z.literal(FORMAT), keyCheck: z.string(), ...contents }),
]);
export type Manifest = z.infer<typeof manifestSchema>;
