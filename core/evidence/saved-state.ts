export interface SavedDatabase {
  name: string;
  version: number;
  stores: {
    name: string;
    keyPath: string | string[] | null;
    autoIncrement: boolean;
    indexes: { name: string; keyPath: string | string[]; unique: boolean; multiEntry: boolean }[];
    /** Keys and values, each in the form that `encode` gives. */
    records: [key: unknown, value: unknown][];
  }[];
}

/** One origin's `localStorage` and IndexedDB. */
export interface SavedStorage {
  local: Record<string, string>;
  databases: SavedDatabase[];
}

export interface SavedCookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: "Strict" | "Lax" | "None";
}

/** What a visit leaves in a player's browser. It may hold a session, so it is never part of a run's evidence. */
export interface SavedState {
  origins: Record<string, SavedStorage>;
  cookies: SavedCookie[];
}

/** In characters of JSON. */
export const MAX_STATE_LENGTH = 5_000_000;

/** A build gets another port each time that it is served, and is the same game. */
export function storageKey(origin: string): string {
  return origin.replace(/^(http:\/\/(localhost|127\.0\.0\.1)):\d+$/, "$1");
}

export function namesIn({ local, databases }: SavedStorage): string[] {
  return [...Object.keys(local), ...databases.map(({ name }) => name)];
}
