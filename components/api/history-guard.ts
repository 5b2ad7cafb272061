/** Asked at Back or Forward, before the router hears of it. It says whether the page may change. */
type Guard = () => boolean;

const guards = new Set<Guard>();

/** Gives the function that takes the guard away. */
export function guardHistory(guard: Guard): () => void {
  guards.add(guard);
  return () => guards.delete(guard);
}

export function mayLeave(): boolean {
  return [...guards].every((guard) => guard());
}
