import { z } from "zod";
import { CONDITIONS, PLAYERS } from "../checks/conditions";
import { HOST_NAMES, HOST_PROFILE } from "../hosts/profile";
import { name } from "../text/names";
import { amountText, readAmount } from "../values/amount";
import { listOf, nameAmong } from "../values/list-of";
import { PORTALS, type Portal, type PortalName, type Rule } from "./portals";

const PLAIN_RULES = ["relative-paths", "exact-case", "no-outside", "zero-size", "ad-break"] as const;
const SCREEN = /^([1-9]\d{2,3}) ?[x×] ?([1-9]\d{2,3})$/i;
const MAX_SIDE = 3840;

const line = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must be one line of text");
const event = z.string().regex(/^\w{1,60}$/, "must be the name of an SDK's event, such as gameplayStart");
const count = z.int("must be a whole number").min(1).max(1_000_000);
const size = amountText("size");
const screen = z.string().refine(
  (text) =>
    SCREEN.exec(text)
      ?.slice(1)
      .every((side) => Number(side) <= MAX_SIDE),
  `must look like 640x360, with sides from 100 to ${MAX_SIDE}`,
);
// Chosen by type, so that a fault in a profile is told by its field.
const host = z.union([nameAmong(HOST_NAMES), HOST_PROFILE], {
  error: (issue) => {
    const faults = typeof issue.input === "object" && issue.code === "invalid_union" ? issue.errors[1] : [];
    const [first] = faults ?? [];
    return first
      ? [...first.path, first.message].join(": ")
      : `must be one of ${HOST_NAMES.join(", ")}, or a host's profile`;
  },
});

/** A team's own portal, as its file or its workspace setting has it. */
export const OWN_PORTAL = z.strictObject({
  name: name("portal"),
  source: z
    .url({ protocol: /^https?$/, error: "must be a web address" })
    .max(300)
    .optional(),
  host: host.optional(),
  max_files: count.optional(),
  max_total_bytes: size.optional(),
  max_file_bytes: size.optional(),
  max_path_length: count.optional(),
  max_heap: size.optional(),
  max_bytes_until: z
    .record(event, size)
    .refine((limits) => Object.keys(limits).length <= 8, "can have at most 8 events")
    .optional(),
  event_order: listOf(event, 8)
    .refine((events) => events.length > 1, "needs two events or more")
    .optional(),
  sizes: listOf(screen, 6).optional(),
  require: listOf(nameAmong(PLAIN_RULES), PLAIN_RULES.length).optional(),
  conditions: listOf(nameAmong(CONDITIONS), CONDITIONS.length).optional(),
  by_hand: z.preprocess((given) => [given].flat(), z.array(line).max(30)).optional(),
});

export type OwnPortal = z.output<typeof OWN_PORTAL>;

/** A built-in portal's name, or a team's own. */
export type PortalSetting = PortalName | OwnPortal;

function rulesOf(own: OwnPortal): Rule[] {
  const bytes = (text: string | undefined): number | undefined =>
    text ? readAmount(text, "size")?.value : undefined;
  const limits = [
    ["files", own.max_files],
    ["total-bytes", bytes(own.max_total_bytes)],
    ["file-bytes", bytes(own.max_file_bytes)],
    ["path-length", own.max_path_length],
    ["heap", bytes(own.max_heap)],
  ] as const;
  const { max_bytes_until = {}, event_order = [], sizes = [], conditions = [], by_hand = [] } = own;
  const screens = sizes.map((text) => {
    const [, width, height] = SCREEN.exec(text) ?? [];
    return { width: Number(width), height: Number(height) };
  });
  return [
    ...limits.flatMap(([kind, max]) => (max === undefined ? [] : [{ kind, max }])),
    ...Object.entries(max_bytes_until).map(
      ([event, text]): Rule => ({ kind: "bytes-until", event, max: bytes(text) ?? 0 }),
    ),
    ...event_order
      .slice(1)
      .map((second, index): Rule => ({ kind: "event-order", first: event_order[index] ?? "", second })),
    ...(screens.length > 0 ? [{ kind: "sizes", sizes: screens } as const] : []),
    ...[...new Set(own.require)].map((kind) => ({ kind })),
    ...[...new Set(conditions)].map(
      (condition): Rule => ({ kind: "condition", condition, text: `Plays for ${PLAYERS[condition]}` }),
    ),
    ...by_hand.map((text): Rule => ({ kind: "by-hand", text })),
  ];
}

export function portalOf(setting: PortalSetting): Portal {
  if (typeof setting === "string") return PORTALS[setting];
  const { name, source = "", host = "portal" } = setting;
  return { title: name, host, source, asOf: "", rules: rulesOf(setting) };
}

/** As a game or a run stores it: a name, and beside it the whole of one that is not built in. */
export interface ChosenPortal {
  portal: string | null;
  ownPortal: OwnPortal | null;
}

export function settingOf({ portal, ownPortal }: ChosenPortal): PortalSetting | null {
  return ownPortal ?? (portal as PortalName | null);
}

export function conditionsOf(setting: PortalSetting): (typeof CONDITIONS)[number][] {
  return portalOf(setting).rules.flatMap((rule) => (rule.kind === "condition" ? [rule.condition] : []));
}

export function givesMraid(setting: PortalSetting | undefined): boolean {
  return setting === "unity-ads";
}
