export const MAX_RETENTION_DAYS = 3650;
export const DEFAULT_THIN_AFTER_DAYS = 7;

export interface Retention {
  /** The operator's, which no workspace can exceed. Null is for ever. */
  limitDays: number | null;
  /** The workspace's own. */
  days: number | null;
}

export interface Thinning {
  /** After this long, only each day's last passing run keeps its evidence. Null thins nothing. */
  days: number | null;
}

/** Null is for ever. */
export function daysKept({ limitDays, days }: Retention): number | null {
  return limitDays !== null && days !== null ? Math.min(limitDays, days) : (days ?? limitDays);
}
