const VERSION = /\bv?\d+(\.\d+)+\S*|\b(v|build ?|#)\d+\b|\b(?=[a-f]*\d)[\da-f]{7,40}\b/gi;

function withoutVersion(title: string): string {
  return title
    .replace(VERSION, "")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toLowerCase();
}

/** Whether two pages' titles differ in no more than a version or a commit. */
export function isSameTitle(one: string, other: string): boolean {
  return withoutVersion(one) === withoutVersion(other);
}
