/** Of main's builds, and as many again of candidates, so that a busy day of pull requests pushes out none of main's. */
export const BUILDS_KEPT = 10;

interface Stored {
  id: string;
  candidate: boolean;
  precedesId: string | null;
}

// Both take a game's builds that still have their zips, newest first.

/** What a player last played before this build: the one that was given with it, or else main's last. */
export function buildBefore<Build extends Stored>(stored: Build[], buildId: string): Build | undefined {
  const place = stored.findIndex(({ id }) => id === buildId);
  const earlier = place < 0 ? [] : stored.slice(place + 1);
  return earlier.find(({ precedesId, candidate }) => precedesId === buildId || !candidate);
}

export function surplusBuilds<Build extends Stored>(
  stored: Build[],
  needed: (string | null | undefined)[],
): Build[] {
  return [false, true]
    .flatMap((kind) => stored.filter(({ candidate }) => candidate === kind).slice(BUILDS_KEPT))
    .filter(({ id }) => !needed.includes(id));
}
