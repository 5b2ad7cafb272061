import { z } from "zod";

/** Which version of a game a run was of. */
export interface Revision {
  /** An upload's. */
  label: string | null;
  branch: string | null;
  commit: string | null;
}

const BRANCH_RULE = "A branch's name has at most 255 characters, and no spaces.";

export const BRANCH = z
  .string()
  .trim()
  .overwrite((text) => text.replace(/^refs\/heads\//, ""))
  .max(255, BRANCH_RULE)
  .regex(/^[^ \p{Cc}\p{Cs}]+$/u, BRANCH_RULE);

export const COMMIT = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[\da-f]{4,64}$/, "A commit is its hash, such as 9fceb02. Give any other name as the label.");

/** Where a build comes from, as its pipeline tells it. */
export interface Origin {
  branch?: string;
  /** The repository's own main branch. */
  defaultBranch?: string;
  /** It is of a pull request, whose branch may have any name: a fork's is often `main`. */
  candidate?: boolean;
}

const USUAL_MAIN_BRANCHES = ["main", "master"];

/** A build with no branch was uploaded by hand, to be the game. */
export function isOfMain({ branch, defaultBranch, candidate }: Origin, mainBranch: string | null): boolean {
  if (candidate || branch === undefined) return !candidate;
  const named = mainBranch ?? defaultBranch;
  return named ? branch === named : USUAL_MAIN_BRANCHES.includes(branch);
}

/** For a check of something that was not uploaded. */
export function revisionAt({ branch, commit }: { branch?: string; commit?: string }): Revision | undefined {
  return branch || commit ? { label: null, branch: branch ?? null, commit: commit ?? null } : undefined;
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}

/** "v1.2 (main, 9fceb02)", or "main, 9fceb02". */
export function revisionWords({ label, branch, commit }: Revision): string {
  const source = [branch, commit && shortCommit(commit)].filter(Boolean).join(", ");
  if (!label || (commit && label.startsWith(shortCommit(commit)))) return source;
  return source ? `${label} (${source})` : label;
}
