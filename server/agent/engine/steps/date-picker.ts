import { type Calendar, dayIn, monthsAway, pagingOf, readCalendar } from "@/core/engine/calendar";
import { type CalendarDate, formatDate, monthIn, yearIn } from "@/core/engine/dates";
import { resolve } from "@/core/engine/resolver";
import { appeared, type Snapshot, type SnapshotNode } from "@/core/engine/snapshot";
import { StepError } from "../failure";
import { ScrollSearch } from "../scroll-search";
import type { StepDriver } from "../step-driver";
import { typeInto } from "./fields";

/** Further than this, a year is chosen directly where the picker allows it. */
const NEAR_MONTHS = 14;
const BATCH = 24;
const MAX_TURNS = 80;
const TURN_MS = 1500;

/** Works one open date picker. `nodesOf` gives the part of a snapshot in which it lies. */
export class DatePicker {
  constructor(
    private readonly driver: StepDriver,
    private readonly date: CalendarDate,
    private readonly nodesOf: (snapshot: Snapshot) => SnapshotNode[],
  ) {}

  /** While months slide past each other both are there, so it is read until it is the same twice. */
  private async read(): Promise<Calendar | null> {
    let last = "";
    const atRest = (snapshot: Snapshot): Calendar | null => {
      const calendar = readCalendar(this.nodesOf(snapshot));
      const [before, now] = [
        last,
        JSON.stringify(calendar?.pages.map(({ year, month, days }) => [year, month, days[0]?.bbox])),
      ];
      last = now;
      return before === now ? calendar : null;
    };
    return this.driver.until(atRest, TURN_MS);
  }

  async pick(): Promise<void> {
    const { driver, date } = this;
    let hasJumped = false;
    for (
      let turns = 0, last = Number.NaN, stalls = 0;
      turns < MAX_TURNS && stalls < 2 && driver.leftMs > 0;
      turns++
    ) {
      const calendar = await this.read();
      if (!calendar) throw new StepError("not-found", "The date picker closed, or shows no month.");
      const day = dayIn(calendar, date);
      if (day?.disabled) throw new StepError("disabled", `The picker does not allow ${formatDate(date)}.`);
      if (day) return driver.click(day);
      const away = monthsAway(calendar, date);
      [stalls, last] = [away === last ? stalls + 1 : 0, away];
      if (Math.abs(away) > NEAR_MONTHS && !hasJumped) {
        hasJumped = true;
        if (await this.jumpToYear(calendar)) continue;
      }
      if (!(await this.turn(calendar, away))) break;
    }
    throw new StepError(
      driver.leftMs > 0 ? "wrong-value" : "timeout",
      `The picker cannot be turned to ${formatDate(date)}.`,
    );
  }

  private async turn({ heading, pages }: Calendar, away: number): Promise<boolean> {
    const monthList = heading.find(({ field }) =>
      field?.options?.some((text) => monthIn(text) === this.date.month),
    );
    if (monthList && pages[0]?.year === this.date.year) {
      const index = monthList.field?.options?.findIndex((text) => monthIn(text) === this.date.month) ?? 0;
      await this.driver.command(monthList, { name: "choose", index });
      return true;
    }
    const buttons = heading.filter((node) => !node.disabled && (pagingOf(node) ?? 0) * away > 0);
    const sizeOf = (node: SnapshotNode): number => Math.abs(pagingOf(node) ?? 1);
    const [button] = buttons
      .filter((node) => sizeOf(node) <= Math.abs(away))
      .sort((a, b) => sizeOf(b) - sizeOf(a));
    if (button)
      await this.driver.click(
        button,
        Math.min(BATCH, Math.floor(Math.abs(away) / sizeOf(button) / pages.length) || 1),
      );
    return button !== undefined;
  }

  /** By a list of years, a field for the year, or a heading that opens one. False where paging is as good. */
  private async jumpToYear({ heading }: Calendar): Promise<boolean> {
    const { driver } = this;
    const year = String(this.date.year);
    const showsYear = heading.filter(({ field, text }) => yearIn(field?.value || text));
    const list = showsYear.find(({ field }) => field?.options);
    const box = showsYear.find(({ field }) => field?.editable && /^\d{4}$/.test(field.value));
    const index = list?.field?.options?.findIndex((text) => yearIn(text) === this.date.year) ?? -1;
    if (list && index >= 0) await driver.command(list, { name: "choose", index });
    else if (box) await typeInto(driver, box, year);
    else if (heading.some((node) => Math.abs(pagingOf(node) ?? 0) === 12)) return false;
    else return this.openYears(showsYear.find(({ aria_role: role }) => role !== "text"));
    return true;
  }

  /** A heading may open years at once, or months first. Either way each choice leads one level down. */
  private async openYears(title: SnapshotNode | undefined): Promise<boolean> {
    const { driver, date } = this;
    if (!title) return false;
    const before = await driver.snapshot();
    await driver.click(title);
    const scrolling = new ScrollSearch(driver);
    for (let moves = 0; moves < MAX_TURNS && driver.leftMs > 0; moves++) {
      await driver.wait(250);
      const snapshot = await driver.snapshot();
      const nodes = this.nodesOf(snapshot).filter(({ visible }) => visible);
      const years = nodes.filter(({ text }) => /^\d{4}年?$/.test(text));
      const months = nodes.filter(({ text }) => text.length < 12 && !yearIn(text) && monthIn(text));
      const isList = (cells: SnapshotNode[]): boolean => new Set(cells.map(({ text }) => text)).size >= 8;
      if (!isList(years) && !isList(months)) return moves > 0;
      const named = isList(years) ? resolve(years, { mode: "click", texts: [String(date.year)] }).node : null;
      const isRightYear = years.some(({ text }) => yearIn(text) === date.year);
      const month =
        !isList(years) && isRightYear ? months.find(({ text }) => monthIn(text) === date.month) : null;
      const way = Math.sign(date.year - (yearIn(years[0]?.text ?? "") ?? date.year));
      const next =
        named ?? month ?? (isList(years) ? nodes.find((node) => (pagingOf(node) ?? 0) * way > 0) : years[0]);
      if (next) await driver.click(next);
      else if (!(await scrolling.advance(snapshot, appeared(before, snapshot)))) break;
    }
    return true;
  }
}
