import {
  createLoader,
  createParser,
  createSerializer,
  parseAsBoolean,
  parseAsStringLiteral,
  type SearchParams,
} from "nuqs/server";
import { INCIDENT_KINDS, INCIDENT_STATES } from "@/core/alerts/incident";
import { RANGE_NAMES } from "@/core/catalogue/figures";
import { GAME_STATUSES } from "@/core/catalogue/game-status";
import { CHANGE_STATUSES } from "@/core/changes/changes";
import { BROWSERS } from "@/core/checks/browsers";
import { DEVICES, VERDICTS } from "@/core/evidence/report";
import { VIEW_NAMES } from "../patches/patch-words";

// Filters as they stand in the URL. A value that the server would refuse is read as no filter.

function parser<T>(parse: (text: string) => T | null): ReturnType<typeof createParser<T>> {
  return createParser({ parse, serialize: String });
}
const matching = (pattern: RegExp): ReturnType<typeof parser<string>> =>
  parser((text) => (pattern.test(text) ? text : null));
const id = matching(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
const word = matching(/^(?=.*\S)[^\p{Cc},;|]{1,40}$/u);
const time = parser((text) =>
  /^2\d{3}-/.test(text) && Date.parse(text) ? new Date(text).toISOString() : null,
);
const device = parseAsStringLiteral(DEVICES);
const browser = parseAsStringLiteral(BROWSERS);

export const URL_KEYS = { projectId: "project", gameId: "game", search: "q" };
const options = { urlKeys: URL_KEYS };

const ofGames = { projectId: id, tag: word };
export const wallParams = {
  ...ofGames,
  search: matching(/^[^\p{Cc}]{1,200}$/u),
  status: parseAsStringLiteral(GAME_STATUSES),
  page: parser((text) => (/^[1-9]\d{0,5}$/.test(text) ? Number(text) : null)),
};
export const catalogueParams = { ...wallParams, sort: matching(/^[^\p{Cc}]{1,60}$/u) };
export const runParams = {
  ...ofGames,
  device,
  browser,
  gameId: id,
  verdict: parseAsStringLiteral(VERDICTS),
  finding: word,
  note: word,
  flaky: parseAsBoolean,
  counted: parseAsBoolean,
  conclusive: parseAsBoolean,
  from: time,
  to: time,
};
export const dashboardParams = { ...ofGames, device, range: parseAsStringLiteral(RANGE_NAMES) };
export const incidentParams = {
  ...ofGames,
  device,
  browser,
  kind: parseAsStringLiteral(INCIDENT_KINDS),
  state: parseAsStringLiteral(INCIDENT_STATES),
  from: time,
  owner: matching(/^[^\p{Cc}]{1,254}$/u),
};
export const changeParams = { ...ofGames, gameId: id, status: parseAsStringLiteral(CHANGE_STATUSES) };
export const patchParams = { view: parseAsStringLiteral(VIEW_NAMES) };
export const policyParams = { projectId: id };

type Parsers = Parameters<typeof createLoader>[0];
export type Filter<P extends Parsers> = { [Key in keyof P]?: NonNullable<ReturnType<P[Key]["parse"]>> };

/** The filters that are set, as a procedure takes them. */
export async function loadFilter<P extends Parsers>(
  parsers: P,
  searchParams: Promise<SearchParams>,
): Promise<Filter<P>> {
  const values = createLoader<Parsers>(parsers, options)(await searchParams);
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null)) as Filter<P>;
}

/** Each takes a path and filters, and gives the address. */
export const runsHref = createSerializer(runParams, options);
export const incidentsHref = createSerializer(incidentParams, { urlKeys: { projectId: URL_KEYS.projectId } });
