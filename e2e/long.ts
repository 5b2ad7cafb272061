/** For a costly test of which a cheaper one of the same kind exists. `npm run test:all` runs these too. */
export const LONG = { tags: ["long"] };

/** A table of cases in two parts, each with its test options. */
export function byLength(usual: any[][], long: any[][]) {
  return [
    [{}, usual],
    [LONG, long],
  ] as const;
}
