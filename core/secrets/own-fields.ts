import type { Evidence } from "../evidence/evidence";
import type { AgentEvent } from "../evidence/progress";
import type { Report } from "../evidence/report";

/** What a user wrote, with variables for its secrets. It must stay whole, to be run again. */
export const WRITTEN_PARTS = ["source", "circumstances"] as const;

/** The names of the fields whose type is a choice of fixed words. */
type ChoiceFields<Data, Field = never, Depth extends 0[] = []> = Depth["length"] extends 12
  ? never
  : Data extends string
    ? string extends Data
      ? never
      : Field
    : Data extends readonly (infer Item)[]
      ? ChoiceFields<Item, Field, [...Depth, 0]>
      : Data extends Uint8Array | number | boolean | null | undefined
        ? never
        : {
            [Name in keyof Data]-?: Name extends (typeof WRITTEN_PARTS)[number]
              ? never
              : ChoiceFields<Data[Name], Name, [...Depth, 0]>;
          }[keyof Data];

/** These two are a choice in one place, and free text in another. */
type Choice = Exclude<ChoiceFields<Evidence | Report | AgentEvent>, "action" | "reason">;

/** The compiler asks for each new one, since a secret such as "broken" must not change a verdict. */
const CHOICES: Record<Choice, true> = {
  after: true,
  answer: true,
  brought: true,
  browser: true,
  cause: true,
  clock: true,
  code: true,
  condition: true,
  depth: true,
  device: true,
  direction: true,
  goal: true,
  hint: true,
  kind: true,
  level: true,
  loop: true,
  meaning: true,
  method: true,
  name: true,
  op: true,
  phase: true,
  profile: true,
  reached: true,
  result: true,
  risk: true,
  role: true,
  severity: true,
  silentEnd: true,
  state: true,
  status: true,
  touches: true,
  trait: true,
  type: true,
  verdict: true,
};

const PICTURES = "before clip evidence frames marked path picture pictures screenshot thumbnail view views";
const IDENTIFIERS =
  "browserVersion engine events host ignore key model names sha256 situation source tag target version";

/**
 * The fields of reports, evidence and events that never hold a page's words, and that a secret such as "1" would
 * spoil. Every other field is masked, so one that is forgotten here cannot leak.
 */
export const OWN_FIELDS = new Set([...Object.keys(CHOICES), ...`${PICTURES} ${IDENTIFIERS}`.split(" ")]);
