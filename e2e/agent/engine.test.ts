import { expect, test } from "vitest";
import { parseTemplate } from "@/core/template/parse";
import { planOf } from "@/core/template/variables";
import { readSnapshot } from "@/server/agent/engine/read-snapshot";
import { withRun } from "@/server/agent/run";
import { openVisit, takeFirstPass } from "@/server/agent/template/first-pass";
import { CANVAS_MENU, CONTROLS, FLIGHTS, MODAL } from "../fixtures/forms";
import { loopbackEgress, memoryFiles, shareBrowser, shared, site } from "./harness";

shareBrowser();

/** Takes the steps, and then gives `look` the page. */
async function take(pages, yaml, look: (page, tab) => unknown = () => null) {
  const { url } = await site(typeof pages === "string" ? { "/": pages } : pages);
  const { template, errors } = parseTemplate(yaml);
  expect(errors).toEqual([]);
  const options = { browser: shared.browser, url, files: memoryFiles(), egress: await loopbackEgress() };
  return withRun(
    options,
    { device: "desktop", seed: 1, epochMs: Date.now(), drawsInWorker: false },
    async (run) => {
      const { page, outcomes } = await takeFirstPass(
        run,
        await openVisit(run, "visit", true),
        planOf(template!),
        false,
      );
      return {
        outcomes,
        failure: outcomes.at(-1)?.failure,
        seen: (await look(shared.browser.contexts().at(-1).pages()[0], page.tab)) as any,
      };
    },
  );
}

test("a flight form is filled, sent once and read, with no scrolling to and fro", async () => {
  const sent: any[] = [];
  const search = async (response, request) => {
    sent.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    response.end();
  };
  const { outcomes, failure } = await take(
    { "/": FLIGHTS, "/search": search },
    `- workflow:
        goal: fill_and_submit
        profile: flight_search
        fields: { origin: Tokyo, destination: Paris, date: 2030-04-09, cabin: Economy, baggage: 20kg }
        constraints: { stopovers: 0, max_price: 500 }`,
  );
  expect(failure).toBeNull();
  expect(sent).toMatchObject([
    { query: ["Tokyo Haneda (HND)", "Paris (CDG)", "9 April 2030", "Coach", "20 kg", "0"] },
  ]);
  expect(sent[0].turns).toBeLessThan(2);
  expect(outcomes).toMatchObject([{ attempts: 1, results: ["Blue Air $480", "Red Air $350"] }]);
});

test("each kind of control is set by its label, through frames and shadow roots", async () => {
  const { outcomes, failure, seen } = await take(
    CONTROLS,
    `
- set_value: { label: nickname, value: ゆき007 }
- set_value: { label: Phone, value: 5551234 }
- set_number: { label: Lives, value: 3 }
- set_number: { label: Volume, value: 72, tolerance: 5 }
- set_number: { label: Speed, value: 7 }
- set_date: { label: Joined, value: 2020年1月31日 }
- set_date: { label: Expires, value: 2031-04-02 }
- set_date: { label: Date of birth, value: 2 April 1990 }
- set_value: { label: I accept the terms, value: yes }
- set_value: { label: Clan, value: Owls }
- choose_option: { label: Server, option: europe }
- click_by_text: { text: Skip intro, optional: true, timeout_ms: 200 }
- expect_number: { label: Coins, equals: 1250 }`,
    async (page, tab) => ({
      values: await page.evaluate("values()"),
      snapshots: [await readSnapshot(tab, null), await readSnapshot(tab, null)],
    }),
  );
  expect(failure).toBeNull();
  expect(seen.values).toEqual([
    "ゆき007",
    "(555) 1234",
    "3",
    "70",
    "2020-01-31",
    "02/04/2031",
    "April",
    "02",
    "1990",
    "Owls",
    "Europe",
    "7",
    true,
  ]);
  expect(outcomes.map(({ attempts }) => attempts)).toEqual(Array(13).fill(1));
  expect(outcomes[11].status).toBe("skipped");
  expect(seen.snapshots[0]).toEqual(seen.snapshots[1]);
  const [label, input] = ["label", "input"].map((tag) =>
    seen.snapshots[0].nodes.find((node) => node.tag === tag),
  );
  expect(label.label_for).toBe(input.ref);
});

test.each([
  ["- set_value: { label: Code, value: 12345 }", "wrong-value", 2],
  ['- wait_for_element: "text=Coins"', "invalid-step", 1],
  ["- set_number: { label: Lives, value: 12, retries: 0 }", "wrong-value", 1],
  ["- choose_option: { label: Server, option: Mars, timeout_ms: 500 }", "not-found", 1],
  ["- expect_number: { label: Coins, min: 2000, timeout_ms: 300, retries: 2 }", "wrong-value", 3],
])("%s fails as %s, in %i attempts", async (yaml, reason, attempts) => {
  expect((await take(CONTROLS, yaml)).outcomes).toMatchObject([
    { status: "failed", attempts, failure: { reason } },
  ]);
});

test("a dialog's own list is scrolled, and Done beats Cancel", async () => {
  const { failure, seen } = await take(MODAL, "- click_by_text: Room 42\n- confirm", (page) =>
    page.evaluate("[ended, scrollY, scrolls]"),
  );
  expect(failure).toBeNull();
  expect(seen.slice(0, 2)).toEqual(["Room 42", 0]);
  expect(seen[2]).toBeLessThan(14);
});

test("a search for what is not there stops scrolling, and lists what it saw", async () => {
  const { failure, seen } = await take(
    MODAL,
    "- click_by_text: { text: Room 99, timeout_ms: 6000 }",
    (page) => page.evaluate("[scrollY, scrolls]"),
  );
  expect(failure).toMatchObject({
    reason: "not-found",
    hint: { action: "change-text" },
    screenshot: expect.stringContaining("frames/"),
  });
  expect(failure?.candidates[0]).toMatchObject({ role: "button", score: expect.any(Number) });
  expect(seen[0]).toBe(0);
  expect(seen[1]).toBeLessThan(32);
});

test("a canvas menu is clicked and read by its text", async () => {
  const { failure, outcomes } = await take(
    CANVAS_MENU,
    "- click_by_text: { text: play, role: button }\n- expect_text: Score\n- expect_number: { label: Score, min: 2 }",
  );
  expect([failure, outcomes.length]).toEqual([null, 3]);
});

test.each([
  ["a tie", "<button>Buy</button> <button>Buy</button>", "ambiguous", 0],
  ["a decoy", "<button>How to buy</button> <button>Buy later</button>", "not-found", 0],
  [
    "a dialog over it",
    '<button>Buy</button><div style="position:fixed;inset:0;background:#fff">Hello</div>',
    "covered",
    0,
  ],
  ["a dead button", "<button>Buy</button>", "no-effect", 1],
])("with %s, a click fails and is never made twice", async (_, body, reason, clicks) => {
  const page = `<!doctype html>${body}<script>var clicks = 0; document.documentElement.addEventListener("mouseup", () => clicks++)</script>`;
  const { failure, seen } = await take(
    page,
    "- click_by_text: { text: Buy, timeout_ms: 1000, retries: 1 }",
    (one) => one.evaluate("clicks"),
  );
  expect([failure?.reason, seen]).toEqual([reason, clicks]);
});
