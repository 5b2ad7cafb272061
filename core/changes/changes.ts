import { FILE_KINDS, type FileKind, type Footprint } from "./footprint";

export const CHANGE_STATUSES = ["pending", "rejected", "approved", "gone"] as const;
export type ChangeStatus = (typeof CHANGE_STATUSES)[number];
/** The game still differs from its approved state. */
export const OPEN_CHANGES: ChangeStatus[] = ["pending", "rejected"];

export const CHANGE_KINDS = ["host", "popup", "link", "text", "picture"] as const;

export interface ChangeItem {
  kind: (typeof CHANGE_KINDS)[number];
  /** Untrusted text. */
  value: string;
}

export const CHANGE_WORDS: Record<ChangeItem["kind"], string> = {
  host: "Calls a new site",
  popup: "Opens a window",
  link: "Links to a new site",
  text: "Shows new text",
  picture: "Looks different",
};

const RECENT_CHECKS = 4;
const MAX_TEXTS = 10;
const MAX_APPROVED = 500;

/** What a player may be sent to, or be sent. A game that has gained any of it is no baseline until that is approved. */
export function reachesOut({ kind }: ChangeItem): boolean {
  return kind === "host" || kind === "popup" || kind === "link";
}

/** The files of a game's last few full checks, oldest first. */
export type FileHistory = Footprint["files"][];

export function withLatest(history: FileHistory, { files }: Footprint): FileHistory {
  return [...history, files].slice(-RECENT_CHECKS - 1);
}

/** A page, picture or answer that has changed twice of late is made afresh, as an ad or a daily puzzle is. Code never is. */
function isRestless(kind: FileKind, history: FileHistory): boolean {
  const changes = history.filter((files, index) => index > 0 && files[kind] !== history[index - 1]?.[kind]);
  return kind !== "code" && changes.length > 1;
}

/** Words and pictures differ with the date and with chance too, so they count only once the game's own files have changed. */
export function wasReleased(
  approved: Pick<Footprint, "files">,
  now: Footprint,
  history: FileHistory,
): boolean {
  return FILE_KINDS.some((kind) => approved.files[kind] !== now.files[kind] && !isRestless(kind, history));
}

/** `pictures` are the moments that look different from the baseline's. */
export function changesSince(
  approved: Footprint,
  now: Footprint,
  history: FileHistory,
  pictures: string[] = [],
): ChangeItem[] {
  const added = (kind: ChangeItem["kind"], list: "hosts" | "popups" | "links" | "texts"): ChangeItem[] =>
    now[list].filter((value) => !approved[list].includes(value)).map((value) => ({ kind, value }));
  const looks = [
    ...added("text", "texts").slice(0, MAX_TEXTS),
    ...pictures.map((value) => ({ kind: "picture" as const, value })),
  ];
  return [
    ...added("host", "hosts"),
    ...added("popup", "popups"),
    ...added("link", "links"),
    ...(wasReleased(approved, now, history) ? looks : []),
  ];
}

/** No check meets all that a game does, so what was approved stays so when one does not meet it. */
export function withApproved(approved: Footprint, now: Footprint): Footprint {
  const both = (list: "hosts" | "popups" | "links" | "texts"): string[] =>
    [...new Set([...now[list], ...approved[list]])].slice(0, MAX_APPROVED);
  return {
    hosts: both("hosts"),
    popups: both("popups"),
    links: both("links"),
    texts: both("texts"),
    files: now.files,
  };
}

export function hasItem(items: ChangeItem[], { kind, value }: ChangeItem): boolean {
  return items.some((item) => item.kind === kind && item.value === value);
}
