import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, iso, MINUTE } from "../values/time";
import { nextFire, shortestGap } from "./cron";
import { inMaintenance } from "./maintenance";
import { graceMinutesOf, nextDue, nextRounds, phaseOf, type Timetable } from "./timetable";

const SEEDED = { seed: 4, numRuns: 60 };
const at = Date.parse;

/** Each with an instant at which its clocks change. Lord Howe's move by half an hour, and Havana's at midnight. */
const CHANGES: [string, number][] = [
  ["Europe/Berlin", at("2027-03-28T01:00Z")],
  ["Europe/Berlin", at("2027-10-31T01:00Z")],
  ["America/New_York", at("2027-03-14T07:00Z")],
  ["America/New_York", at("2027-11-07T06:00Z")],
  ["Australia/Lord_Howe", at("2027-04-03T15:00Z")],
  ["Australia/Lord_Howe", at("2027-10-02T15:30Z")],
  ["America/Havana", at("2027-03-14T05:00Z")],
  ["America/Havana", at("2027-11-07T05:00Z")],
  ["Asia/Kathmandu", at("2027-06-01T00:00Z")],
];
const change = fc.constantFrom(...CHANGES);
const phase = fc.double({ min: 0, max: 1, maxExcluded: true, noNaN: true });
const clockOf = (timeZone: string, instant: number) => new Date(instant).toLocaleString("sv", { timeZone });

const cron = (expression: string, timeZone: string, spreadMinutes = 0): Timetable => ({
  cadence: { cron: expression, spreadMinutes },
  timeZone,
  windows: [],
});
const rounds = (timetable: Timetable, after: string, count: number) =>
  nextRounds(timetable, at(after), count).map((time) => iso(time).slice(5, 16));

describe("cron", () => {
  test("a time that the clocks skip fires late, and one that they repeat fires once", () => {
    const nightly = cron("30 2 * * *", "Europe/Berlin");
    expect(rounds(nightly, "2027-03-27T00:00Z", 3)).toEqual(["03-27T01:30", "03-28T01:30", "03-29T00:30"]);
    expect(rounds(nightly, "2027-10-30T00:00Z", 3)).toEqual(["10-30T00:30", "10-31T00:30", "11-01T01:30"]);
    expect(rounds(cron("30 2,3 * * *", "Europe/Berlin"), "2027-03-28T00:00Z", 2)).toEqual([
      "03-28T01:30",
      "03-29T00:30",
    ]);
  });

  test("a daily check fires once on each local day, at its time unless the clocks skipped that", () => {
    const property = fc.property(change, fc.nat(4), fc.nat(59), ([zone, instant], hour, minute) => {
      const fires = nextRounds(cron(`${minute} ${hour} * * *`, zone), instant - 2 * DAY, 5);
      const clocks = fires.map((fire) => clockOf(zone, fire));
      const days = clocks.map((clock) => at(clock.slice(0, 10)) / DAY);
      expect(days.map((day) => day - days[0]!)).toEqual([0, 1, 2, 3, 4]);
      const wanted = `0${hour}:${String(minute).padStart(2, "0")}`;
      for (const fire of fires.filter((_, index) => clocks[index]!.slice(11, 16) !== wanted)) {
        expect(fire - instant).toBeGreaterThanOrEqual(0);
        expect(fire - instant).toBeLessThan(HOUR);
      }
    });
    fc.assert(property, SEEDED);
  });

  test("a check for every hour keeps its pace through a change", () => {
    for (const [zone, instant] of CHANGES) {
      const fires = nextRounds(cron("*/15 * * * *", zone), instant - 2 * HOUR, 16);
      expect(new Set(fires.slice(1).map((fire, index) => fire - fires[index]!))).toEqual(
        new Set([15 * MINUTE]),
      );
    }
  });

  test("the next firing does not depend on when it is asked for", () => {
    const expression = fc.constantFrom(
      "30 2 * * *",
      "0,20,40 1-3 * * *",
      "10 * * * *",
      "0 0 * * *",
      "45 1 * * 0",
    );
    const property = fc.property(
      change,
      expression,
      fc.integer({ min: -3 * HOUR, max: 3 * HOUR }),
      ([zone, instant], text, shift) => {
        // Spelt with a leading zero, it shares no remembered answers with the other.
        const expected = nextRounds(cron(`0${text}`, zone), instant - 4 * HOUR, 12).find(
          (fire) => fire > instant + shift,
        );
        expect(nextFire(text, zone, instant + shift)).toBe(expected);
      },
    );
    fc.assert(property, SEEDED);
  });

  test("the shortest gap is found wherever it is, and what cannot fire is refused", () => {
    expect(
      ["*/7 * * * *", "0,58 0,23 * * *", "@daily", "0 0 29 2 *"].map((text) => shortestGap(text) / MINUTE),
    ).toEqual([4, 2, 1440, 1461 * 1440]);
    for (const text of ["", "* * * *", "0 0 0 * * *", "61 * * * *", "0 0 30 2 *", "0 0 31 2,4 *", "@never"]) {
      expect(() => shortestGap(text), text).toThrow();
    }
    expect([5, 60, 10_080].map((everyMinutes) => graceMinutesOf({ everyMinutes }))).toEqual([10, 30, 360]);
  });
});

describe("spreading and catching up", () => {
  const hourly: Timetable = { cadence: { everyMinutes: 60 }, timeZone: "UTC", windows: [] };

  test("500 hourly checks fill the hour evenly", () => {
    const dues = Array.from({ length: 500 }, (_, game) => nextDue(hourly, phaseOf(`game ${game}`), 0)!);
    const perFiveMinutes = Array.from(
      { length: 12 },
      (_, slot) => dues.filter((due) => Math.floor(due / (5 * MINUTE)) === slot).length,
    );
    expect(perFiveMinutes.reduce((sum, count) => sum + count)).toBe(500);
    expect(Math.max(...perFiveMinutes)).toBeLessThan(63);
  });

  test("after any downtime the next turn is ahead, within one interval, and at the game's own pace", () => {
    const property = fc.property(
      phase,
      fc.integer({ min: 5, max: 3000 }),
      fc.nat(30 * DAY),
      (share, everyMinutes, downtime) => {
        const timetable = { ...hourly, cadence: { everyMinutes } };
        const missed = nextDue(timetable, share, at("2027-01-01"))!;
        const next = nextDue(timetable, share, missed + downtime)!;
        expect(next).toBeGreaterThan(missed + downtime);
        expect(next).toBeLessThanOrEqual(missed + downtime + everyMinutes * MINUTE);
        expect((next - missed) % (everyMinutes * MINUTE)).toBe(0);
      },
    );
    fc.assert(property, SEEDED);
  });

  test("a spread, even one longer than the gap, gives each firing one turn", () => {
    const property = fc.property(change, phase, fc.nat(180), ([zone, instant], share, spread) => {
      const offset = Math.floor(share * spread * MINUTE);
      let turn = instant - 3 * HOUR + offset;
      for (const fire of nextRounds(cron("0 * * * *", zone), instant - 3 * HOUR, 5)) {
        turn = nextDue(cron("0 * * * *", zone, spread), share, turn)!;
        expect(turn).toBe(fire + offset);
      }
    });
    fc.assert(property, SEEDED);
  });
});

describe("maintenance", () => {
  const time = fc.nat(24 * 4 - 1).map((quarter) => iso(quarter * 15 * MINUTE).slice(11, 16));
  const weekly = fc.record({
    days: fc.subarray([0, 1, 2, 3, 4, 5], { minLength: 1 }),
    start: time,
    end: time,
  });

  test("a window that crosses midnight belongs to the day that it starts on", () => {
    const fridayNight = { timeZone: "Asia/Tokyo", windows: [{ days: [5], start: "23:00", end: "02:00" }] };
    const holds = (clock: string) => inMaintenance(fridayNight, at(`2027-01-${clock}+09:00`));
    expect(["01T01:00", "01T22:59", "01T23:00", "02T01:59", "02T02:00", "02T23:30"].map(holds)).toEqual([
      false,
      false,
      true,
      true,
      false,
      false,
    ]);
  });

  test("away from a change of the clocks, a window holds what the local clock says", () => {
    const property = fc.property(change, weekly, fc.nat(7 * DAY), ([timeZone, instant], window, shift) => {
      const clock = clockOf(timeZone, instant + 3 * DAY + shift);
      const [day, now] = [new Date(clock.slice(0, 10)).getUTCDay(), clock.slice(11, 16)];
      const { days, start, end } = window;
      const expected =
        start < end
          ? days.includes(day) && now >= start && now < end
          : (days.includes(day) && now >= start) || (days.includes((day + 6) % 7) && now < end);
      expect(inMaintenance({ timeZone, windows: [window] }, instant + 3 * DAY + shift)).toBe(expected);
    });
    fc.assert(property, { ...SEEDED, numRuns: 200 });
  });

  test("no turn falls in a window, and none is moved that was outside one", () => {
    const property = fc.property(
      change,
      fc.array(weekly, { maxLength: 3 }),
      phase,
      fc.nat(2 * DAY),
      ([timeZone, instant], windows, share, shift) => {
        const free: Timetable = { cadence: { everyMinutes: 45 }, timeZone, windows: [] };
        const timetable = { ...free, windows };
        const [plain, due] = [free, timetable].map((one) => nextDue(one, share, instant - DAY + shift)!);
        expect(inMaintenance(timetable, due!)).toBe(false);
        if (inMaintenance(timetable, plain!)) expect(due).toBeGreaterThan(plain!);
        else expect(due).toBe(plain);
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 200 });
  });

  test("a daily check inside a daily window is made after it, and endless windows leave no turn", () => {
    const every = [0, 1, 2, 3, 4, 5, 6];
    const windows = [
      { days: every, start: "02:00", end: "04:00" },
      { from: "2027-01-02T04:00", to: "2027-01-04T12:00" },
    ];
    expect(rounds({ ...cron("0 3 * * *", "UTC"), windows }, "2027-01-01T00:00Z", 3)).toEqual([
      "01-01T04:00",
      "01-04T12:00",
      "01-05T04:00",
    ]);
    expect(
      nextDue(
        { ...cron("0 3 * * *", "UTC"), windows: [{ days: every, start: "09:00", end: "09:00" }] },
        0,
        0,
      ),
    ).toBeNull();
  });
});

test.each([
  ["0 9 * * SAT-SUN", "0 9 * * 6,0"],
  ["0 9 * * mon-sun", "0 9 * * *"],
  ["0 9 * * 5-0", "0 9 * * 5,6,0"],
  ["@midnight", "0 0 * * *"],
])("%s fires as %s does", (typed, plain) => {
  const rounds = (cron: string) =>
    nextRounds({ cadence: { cron, spreadMinutes: 0 }, timeZone: "UTC", windows: [] }, 1e12, 9);
  expect([rounds(typed), shortestGap(typed)]).toEqual([rounds(plain), shortestGap(plain)]);
});
