import { readTemplateDate } from "@/core/engine/dates";
import { readQuantity } from "@/core/engine/numbers";
import { listedRows, priceIn } from "@/core/engine/results";
import { appeared, nameOf, type Snapshot, type SnapshotNode } from "@/core/engine/snapshot";
import { wordsOf } from "@/core/engine/text-match";
import {
  type FieldWords,
  fieldWordsFor,
  WORKFLOW_PROFILES,
  type WorkflowProfile,
} from "@/core/engine/workflow-profiles";
import type { InteractionStep } from "@/core/template/steps";
import { StepError } from "../failure";
import type { StepDriver } from "../step-driver";
import { chooseIn } from "./choose-option";
import { findField } from "./fields";
import { isDatePart, setDateIn } from "./set-date";
import { isNumberPart, setNumberIn } from "./set-number";
import { setValueIn } from "./set-value";
import { submit } from "./submit";

const MAX_STEPS = 20;
const TOP_RESULTS = 5;
const RESULTS_MS = 5000;
/** A field that is not there by then may be on the form's next page. */
const FIELD_MS = 1500;
/** Too short for a search to begin scrolling: most forms lack most constraints. */
const CONSTRAINT_MS = 300;
const PRICE_LIMITS = ["max_price", "min_price"];

interface Entry {
  name: string;
  value: string;
  words: FieldWords;
  required: boolean;
}

/** The control decides first, then the profile, and last the look of the value. */
async function fill(driver: StepDriver, node: SnapshotNode, { value, words }: Entry): Promise<void> {
  const { aria_role: role, attributes, field } = node;
  const [date, quantity] = [readTemplateDate(value, driver.nowMs), readQuantity(value)];
  const isPlainText = role === "textbox" && field?.editable;
  const synonyms = new Map(Object.entries(words.values ?? {})).get(wordsOf(value)) ?? [];
  const isList = /^(combobox|listbox|radiogroup)$/.test(role) || (role === "group" && !words.kind && !date);
  if (field && field.checked !== null) return setValueIn(driver, node, value);
  if (date && attributes.type !== "password" && !field?.options?.includes(value))
    return setDateIn(driver, node, date);
  if (isList && words.kind !== "number")
    return chooseIn(
      driver,
      node,
      [...synonyms, value].sort(
        (a, b) => Number(b === value && !quantity) - Number(a === value && !quantity),
      ),
    );
  if (quantity && (words.kind === "number" || !isPlainText)) return setNumberIn(driver, node, quantity);
  return isPlainText ? setValueIn(driver, node, value) : chooseIn(driver, node, [value, ...synonyms]);
}

function isPart(node: SnapshotNode): boolean {
  return isDatePart(node) || isNumberPart(node) || node.aria_role === "radio";
}

class Workflow {
  private stepsLeft: number;
  private readonly filled = new Set<string>();

  constructor(
    private readonly driver: StepDriver,
    private readonly step: InteractionStep<"workflow">,
    private readonly announce: (operation: string) => void,
  ) {
    this.stepsLeft = step.max_steps ?? MAX_STEPS;
  }

  spend(operation: string): void {
    if (this.stepsLeft-- === 0)
      throw new StepError(
        "timeout",
        `The workflow needs more than its ${this.step.max_steps ?? MAX_STEPS} steps (max_steps).`,
      );
    this.announce(operation);
  }

  /** Fills those that the page has now. Gives the others, each with why it was not found. */
  async fillShown(entries: Entry[]): Promise<Map<Entry, StepError>> {
    const { driver } = this;
    const left = new Map<Entry, StepError>();
    for (const [index, entry] of entries.entries()) {
      const lastField = driver.lastField;
      for (let retries = this.step.max_retries ?? 1; ; retries--) {
        let node: SnapshotNode | undefined;
        try {
          const patienceMs = entry.required ? (index === 0 ? driver.leftMs / 4 : FIELD_MS) : CONSTRAINT_MS;
          const found = await findField(driver, "input", { label: entry.words.labels }, isPart, patienceMs);
          // "Date" is also part of "Return date", and must not fill it twice.
          if (this.filled.has(found.node.ref))
            throw new StepError("not-found", `No field is labelled "${entry.name}".`);
          node = found.node;
          this.spend(`Set "${nameOf(node)}"`);
          await fill(driver, node, entry);
          this.filled.add(node.ref);
          driver.followsFormStep = true;
          break;
        } catch (error) {
          if (!(error instanceof StepError)) throw error;
          if (node && retries > 0 && this.stepsLeft > 0) continue;
          if (node || error.reason !== "not-found") throw error;
          driver.lastField = lastField;
          left.set(entry, error);
          break;
        }
      }
    }
    return left;
  }
}

function withinPrice(rows: string[], constraints: Record<string, string>): string[] {
  const [most = Number.POSITIVE_INFINITY, least = 0] = PRICE_LIMITS.map(
    (name) => readQuantity(constraints[name] ?? "")?.value,
  );
  if (!PRICE_LIMITS.some((name) => name in constraints)) return rows;
  return rows.filter((row) => (priceIn(row) ?? -1) >= least && (priceIn(row) ?? 0) <= most);
}

/** Fills and sends a form, page by page. Gives the top results. */
export async function runWorkflow(
  driver: StepDriver,
  step: InteractionStep<"workflow">,
  announce: (operation: string) => void,
): Promise<string[]> {
  const { fields = {}, constraints = {} } = step;
  const named = step.profile ?? (step.goal === "fill_and_submit" ? undefined : step.goal);
  const profiles: WorkflowProfile[] = named ? [WORKFLOW_PROFILES[named]] : Object.values(WORKFLOW_PROFILES);
  const entriesOf = (values: Record<string, string>, required: boolean): Entry[] =>
    Object.entries(values).map(([name, value]) => ({
      name,
      value,
      required,
      words: fieldWordsFor(name, profiles),
    }));
  const workflow = new Workflow(driver, step, announce);
  let entries = [...entriesOf(fields, true), ...entriesOf(constraints, false)];
  let beforeSending: Snapshot;
  do {
    const left = await workflow.fillShown(entries);
    const [, missing] = [...left].find(([{ required }]) => required) ?? [];
    // A form that lacks a field is sent only to turn its page, and only by a button that says so.
    const turnsPage = { text: ["Next", "Continue", "次へ", "続ける"] };
    if (missing && left.size === entries.length) throw missing;
    workflow.spend("Submit the form");
    const budgetMs = driver.leftMs;
    if (missing) driver.allow(Math.min(budgetMs, RESULTS_MS));
    beforeSending = await submit(
      driver,
      missing ? turnsPage : { text: named && profiles[0]?.submit },
      !missing,
    ).catch((error) => {
      throw missing && error instanceof StepError && error.reason === "not-found" ? missing : error;
    });
    if (missing) driver.allow(budgetMs);
    entries = [...left.keys()];
  } while (entries.some(({ required }) => required));
  if (named === "login" || named === "age_gate") return [];

  const rowsIn = (snapshot: Snapshot): string[] =>
    listedRows(appeared(beforeSending, snapshot).filter(({ field }) => !field));
  await driver.until((snapshot) => rowsIn(snapshot).length > 1, RESULTS_MS);
  // Filters are often beside the results, and not in the form.
  const filters = entries.filter(({ name }) => !PRICE_LIMITS.includes(name));
  if ((await workflow.fillShown(filters)).size < filters.length) await driver.wait(500);
  return withinPrice(rowsIn(await driver.snapshot()), constraints).slice(0, TOP_RESULTS);
}
