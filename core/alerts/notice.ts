import type { Revision } from "../builds/revision";
import type { OwnCells } from "../catalogue/own-columns";
import { PLAYERS } from "../checks/conditions";
import type { Variant } from "../checks/variants";
import type { Device, StackFrame } from "../evidence/report";
import type { PatchType, Risk } from "../healing/patch";
import { oneLine } from "../text/text";
import { canBeShared } from "./cause";
import { INCIDENT_KINDS, type IncidentKind, type Outcome } from "./incident";

export const CHANNEL_KINDS = ["mail", "slack", "discord", "webhook"] as const;
export type ChannelKind = (typeof CHANNEL_KINDS)[number];

/** What a channel can hear of. */
export const TOPICS = [...INCIDENT_KINDS, "changes", "daily"] as const;
export type Topic = (typeof TOPICS)[number];

export type IncidentEvent = "incident.opened" | "incident.joined" | "incident.reminder" | "incident.closed";

export type PatchNews = "patch.proposed" | "patch.blocked" | "patch.reverted";

export interface NoticeGame {
  id: string;
  name: string;
  device: Device;
  /** Absent when it fails for every player. */
  condition?: Variant;
  runId: string | null;
  reason: string;
  outcome: Outcome | null;
  /** These three are of the run and the finding that fail it, and are added as the message is sent. */
  revision?: Revision;
  stack?: StackFrame[];
  steps?: string[];
  /** The catalogue's own. They too are added as the message is sent. */
  columns?: OwnCells;
}

export interface NoticeIncident {
  id: string;
  kind: IncidentKind;
  cause: string;
  openedAt: string;
  closedAt: string | null;
  outcome: Outcome | null;
}

export interface NoticePatch {
  id: string;
  templateId: string;
  type: PatchType;
  summary: string;
  confidence: number;
  risk: Risk;
  /** Of the decision. */
  reason: string;
}

/** A message, before any channel's format. All its text is plain, and may come from a game. */
export interface Notice {
  event: IncidentEvent | PatchNews | "game.changed" | "daily" | "test" | "digest";
  tone: "bad" | "good" | "neutral";
  title: string;
  lines: string[];
  /** In the web app, after the workspace's part. */
  path: string;
  /** In the evidence store. */
  pictureKey: string | null;
  incident: NoticeIncident | null;
  games: NoticeGame[];
  patches?: NoticePatch[];
}

const NAMED_GAMES = 5;
export const LISTED_GAMES = 100;
export const MAX_LINE = 400;
export const MORE_MAY_JOIN = "Other games with this cause will join this incident.";

const PREFIXES: Partial<Record<IncidentEvent, string>> = {
  "incident.reminder": "Still open: ",
  "incident.joined": "Also: ",
};

/** What is said of one game, and of several. */
type Wording = [one: string, several: string];

const WORDING: Record<IncidentKind, Record<"now" | "past" | "recovered", Wording>> = {
  broken: {
    now: ["is broken", "are broken"],
    past: ["was broken", "were broken"],
    recovered: ["has recovered", "have recovered"],
  },
  degraded: {
    now: ["is degraded", "are degraded"],
    past: ["was degraded", "were degraded"],
    recovered: ["is no longer degraded", "are no longer degraded"],
  },
  inconclusive: {
    now: ["cannot be checked", "cannot be checked"],
    past: ["could not be checked", "could not be checked"],
    recovered: ["can be checked again", "can be checked again"],
  },
  stale: {
    now: ["is overdue for a check", "are overdue for a check"],
    past: ["was overdue for a check", "were overdue for a check"],
    recovered: ["is being checked again", "are being checked again"],
  },
};
const CLOSED_BECAUSE: Record<Exclude<Outcome, "recovered">, string> = {
  moved: "Closed, but still failing for another cause",
  dropped: "Closed, as no longer watched",
  "false-alarm": "Closed as a false alarm",
};

/** "Space hop is broken", or "50 games are broken for returning players". */
export function headline(
  kind: IncidentKind,
  count: number,
  firstName: string | null,
  tense: "now" | "past" | "recovered",
  condition?: Variant | null,
): string {
  const [one, several] = WORDING[kind][tense];
  const whom = condition ? ` for ${PLAYERS[condition]}` : "";
  return `${subjectOf(count, firstName)} ${count > 1 ? several : one}${whom}`;
}

function subjectOf(count: number, firstName: string | null): string {
  return count > 1 ? `${count} games` : (firstName ?? "A deleted game");
}

function namesOf(games: NoticeGame[]): string[] {
  return [...new Map(games.map(({ id, name }) => [id, name])).values()];
}

function listed(label: string, games: NoticeGame[]): string[] {
  const names = namesOf(games);
  const more = names.length > NAMED_GAMES ? ` and ${names.length - NAMED_GAMES} more` : "";
  return names.length > 0 ? [`${label}: ${names.slice(0, NAMED_GAMES).join(", ")}${more}`] : [];
}

function wordsFor(event: IncidentEvent, incident: NoticeIncident, games: NoticeGame[]): string[] {
  const { kind, cause, outcome } = incident;
  const leftBy = (how: Outcome | null): NoticeGame[] => games.filter((game) => game.outcome === how);
  const subjects = leftBy(outcome);
  const [first] = subjects;
  const names = namesOf(subjects);
  const title = headline(
    kind,
    names.length,
    names[0] ?? null,
    outcome === "recovered" ? outcome : "now",
    first?.condition,
  );
  const devices = subjects.map(({ device }) => device).join(" and ");
  const which = names.length > 1 ? listed("Games", subjects) : first ? [`Device: ${devices}`] : [];
  if (outcome === null) {
    const reason = first && first.reason !== cause ? [first.reason] : [];
    return [`${PREFIXES[event] ?? ""}${title}`, ...reason, `Cause: ${cause}`, ...which];
  }
  if (outcome !== "recovered")
    return [
      `${CLOSED_BECAUSE[outcome]}: ${subjectOf(names.length, names[0] ?? null)}`,
      `The cause was: ${cause}`,
      ...which,
    ];
  const minutes = Math.round((Date.parse(incident.closedAt ?? "") - Date.parse(incident.openedAt)) / 60_000);
  return [
    title,
    `The incident lasted ${minutes < 120 ? `${Math.max(1, minutes)} min` : `${Math.round(minutes / 60)} h`}.`,
    `The cause was: ${cause}`,
    ...which,
    ...listed("Still failing for another cause", leftBy("moved")),
    ...listed("No longer watched", leftBy("dropped")),
  ];
}

export function incidentNotice(
  event: IncidentEvent,
  { causeKey, ...incident }: NoticeIncident & { causeKey: string },
  games: NoticeGame[],
  pictureKey: string | null,
): Notice {
  const [title = "", ...lines] = wordsFor(event, incident, games).map((line) => oneLine(line, MAX_LINE));
  if (event === "incident.opened" && canBeShared(causeKey)) lines.push(MORE_MAY_JOIN);
  const isAlarm = incident.outcome === null && incident.kind === "broken";
  return {
    event,
    tone: incident.outcome === "recovered" ? "good" : isAlarm ? "bad" : "neutral",
    title,
    lines,
    path: `/incidents/${incident.id}`,
    pictureKey,
    incident,
    games: games.slice(0, LISTED_GAMES),
  };
}

export const OF_NO_INCIDENT = { pictureKey: null, incident: null, games: [] };

export const TEST_NOTICE: Notice = {
  ...OF_NO_INCIDENT,
  event: "test",
  tone: "neutral",
  title: "A test from Playproof",
  lines: [
    "This channel works. It will hear when an incident opens, when more games join it, and when it closes.",
  ],
  path: "/alerts",
};

const DIGEST_LINES = 10;

/** Stands for many messages that would otherwise come at once. */
export function digestOf(notices: Notice[]): Notice {
  const more = notices.length - DIGEST_LINES;
  const areAll = (start: string): boolean => notices.every(({ event }) => event.startsWith(start));
  const lines = notices.slice(0, DIGEST_LINES).map(({ title }) => title);
  return {
    ...OF_NO_INCIDENT,
    event: "digest",
    tone: notices.some(({ tone }) => tone === "bad") ? "bad" : "neutral",
    title: `${notices.length} ${areAll("incident.") ? "incident " : ""}updates`,
    lines: more > 0 ? [...lines, `and ${more} more`] : lines,
    path: areAll("patch.") ? "/patches" : areAll("game.") ? "/changes" : "/incidents",
  };
}
