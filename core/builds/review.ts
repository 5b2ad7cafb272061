/** What has become of a build that came by an upload link. */
export type Review = "pending" | "approved" | "rejected";

export const REVIEW_WORDS: Record<Review, string> = {
  pending: "Waits for review",
  approved: "Approved",
  rejected: "Rejected",
};

/** Pending builds keep their zips, so this bounds the room that one link can take. */
export const MAX_PENDING_BUILDS = 20;
export const LINK_DAYS = 90;
