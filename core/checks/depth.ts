import { DEPTHS, type Depth } from "../evidence/report";

/** How far a check goes. The budget counts only for a deep one. */
export interface DepthSetting {
  depth: Depth;
  budgetSeconds: number;
}

export function isDeeper(one: Depth, other: Depth): boolean {
  return DEPTHS.indexOf(one) > DEPTHS.indexOf(other);
}

export function depthsFrom(least: Depth): Depth[] {
  return DEPTHS.slice(DEPTHS.indexOf(least));
}

export function withoutDeep(depth: Depth): Depth {
  return depth === "deep" ? "standard" : depth;
}

/** A schedule's own choices go before its game's. */
export function chooseDepth(
  game: DepthSetting,
  chosen: { [Key in keyof DepthSetting]?: DepthSetting[Key] | null } = {},
): DepthSetting {
  return { depth: chosen.depth ?? game.depth, budgetSeconds: chosen.budgetSeconds ?? game.budgetSeconds };
}
