import { expect, test } from "vitest";
import { pressKey } from "../input/gesture";
import { calibrated } from "./calibration";
import { compareWithBaseline } from "./comparison";
import { judge } from "./judge";
import { metricsOf } from "./scores";

const HEALTH = {
  errors: [],
  hung: false,
  tabCrashed: false,
  contextLost: false,
  usesWebgl: false,
  inked: true,
  keepsDrawing: true,
  lacks: [],
};
const SCREEN = {
  title: "Rocks",
  lines: [],
  hasCanvas: true,
  listens: true,
  hasPasswordField: false,
  embeds: [],
};
const PLAY = { gameMs: 20_000, wallMs: 2000, restarts: 0, responsive: true, movesAlone: true };
const NO_PLAY = { proved: false, confidence: 0, exhausted: true, deadTrials: 60 };

function session({ search = {}, health = {}, ...rest } = {}) {
  const proved = search.proved ?? true;
  return {
    method: "twin",
    loads: 5,
    health: { ...HEALTH, ...health },
    pictures: { seen: 9, blank: 0 },
    search: {
      trials: 60,
      effects: 3,
      deadTrials: 0,
      exhausted: false,
      proved,
      confidence: 98,
      deadStart: null,
      gameLike: true,
      ...search,
    },
    route: { steps: [], moves: [{ frame: 60 }] },
    controls: proved ? [{ kind: "key", gesture: pressKey("Space") }] : [],
    play: proved ? PLAY : null,
    loop: "running",
    fatalError: null,
    gameOver: false,
    screen: SCREEN,
    picture: "frames/1.webp",
    timeline: { inputs: [], frames: 60 },
    ...rest,
  };
}

const LOAD = {
  failure: null,
  attempts: 1,
  status: 200,
  firstFrameMs: 500,
  bytes: 1e6,
  screen: SCREEN,
  health: HEALTH,
  picture: null,
};
const evidence = (parts) => ({
  url: "https://game.test/",
  browserVersion: "156",
  ownFailure: null,
  load: LOAD,
  session: session(),
  confirmation: null,
  resources: [],
  baseline: null,
  ...parts,
});
const file = (url, type, state, more = {}) => ({
  url,
  type,
  state,
  outside: !url.includes("game.test"),
  status: null,
  sha256: null,
  headers: {},
  ...more,
});
const thrown = (message) => ({ errors: [{ message, afterInput: false, count: 1 }] });
/** The real clock showed just what ours did. */
const twice = (parts) => ({
  session: session(parts),
  confirmation: { session: session(parts), movedOn: false },
});
const outcome = (parts) => {
  const { verdict, findings } = judge(evidence(parts));
  return [verdict, ...findings.map(({ code }) => code)].join(" ");
};

test("an error page has no load time", () => {
  expect(metricsOf(evidence({}))).toMatchObject({ firstFrameMs: 500, timeToPlayMs: 1500 });
  expect(metricsOf(evidence({ load: { ...LOAD, status: 503 } })).firstFrameMs).toBeNull();
});

test.each([
  ["broken input-dead", { search: NO_PLAY }],
  ["inconclusive no-way-in", { search: { ...NO_PLAY, mayAnswer: true } }],
  ["broken frozen", { search: NO_PLAY, loop: "stopped" }],
  ["inconclusive unconfirmed", { search: NO_PLAY, loop: "stopped", silentEnd: "unclear" }],
  // The canvas under a menu is empty until play starts.
  ["broken cannot-start", { search: { ...NO_PLAY, deadStart: "Play" }, health: { inked: false } }],
])("a search that found no play is %s", (expected, parts) => {
  expect(outcome(twice(parts))).toBe(expected);
});

const complaining = (text) => ({ complaints: [text] });
const DEAD = { search: NO_PLAY };
const under = (condition, probes) => ({ circumstances: { condition }, probes });
const PLAYS = { control: { plays: true, restarts: true, errors: [] } };
const RETURN = { upgraded: true, saved: 1, lostKeys: [], stale: { first: [], next: [] }, errors: [] };
const own = (name, type, state, more = {}) => ({
  resources: [file(`https://game.test/${name}`, type, state, more)],
});

test.each([
  ["bad-encoding", { ...twice(DEAD), ...own("a.js.br", "script", "loaded", { packed: true }) }],
  [
    "bad-mime",
    twice({
      ...DEAD,
      health: thrown("TypeError: Incorrect response MIME type. Expected 'application/wasm'."),
    }),
  ],
  ["not-isolated", twice({ ...DEAD, health: thrown("ReferenceError: SharedArrayBuffer is not defined") })],
  [
    "policy-blocked",
    twice({
      ...DEAD,
      health: complaining("Executing inline script violates the following Content Security Policy directive"),
    }),
  ],
  [
    "mixed-content",
    twice({
      ...DEAD,
      health: thrown("SecurityError: An insecure WebSocket connection may not be initiated"),
    }),
  ],
  ["backend-down", { ...twice(DEAD), ...own("api/match", "fetch", "failed", { status: 502 }) }],
  [
    "site-locked",
    twice({ ...DEAD, screen: { ...SCREEN, lines: ["This game can only be played on rocks.example"] } }),
  ],
  ["storage-denied", { ...twice(DEAD), ...under("no-storage", PLAYS) }],
  ["save-broken", { ...twice(DEAD), ...under("returning", { ...PLAYS, returning: RETURN }) }],
  ["touch-dead", { ...twice(DEAD), device: "mobile", probes: PLAYS }],
  ["partly-blank", twice({ ...DEAD, scoreOnly: true })],
  ["input-offset", { ...twice(DEAD), probes: { offset: { label: "Play", x: 200, y: 20 } } }],
  ["out-of-memory", twice({ health: { tabCrashed: true, peakHeapBytes: 2e9 } })],
])("the cause %s comes before its symptom", (code, parts) => {
  expect(outcome(parts)).toMatch(new RegExp(`^broken ${code} \\S`));
});

test("with a dead start button, a site lock is believed in an alert, and not in a line of the menu", () => {
  const words = "This game only runs on rocks.example";
  const search = { ...NO_PLAY, deadStart: "Play" };
  expect(outcome(twice({ search, health: { dialogs: [words] } }))).toMatch(/^broken site-locked/);
  expect(outcome(twice({ search, screen: { ...SCREEN, lines: ["Play", words] } }))).toBe(
    "broken cannot-start",
  );
});

test.each([
  [2e9, true, "broken out-of-memory crashed"],
  [5e7, true, "broken crashed"],
  [2e9, false, "playable unconfirmed"],
])(
  "a tab that dies on the tour with a heap of %d, witnessed: %s, is %s",
  (peakHeapBytes, isWitnessed, expected) => {
    const faults = [{ symptom: { kind: "tab-crash" }, steps: [], picture: null, isWitnessed }];
    const tour = { health: HEALTH, faults, reached: [] };
    expect(outcome({ session: session({ health: { peakHeapBytes } }), tour })).toBe(expected);
  },
);

test("a cause that decides a verdict claims no more than broken verdicts have earned", () => {
  const waiting = twice({ search: { ...NO_PLAY, hearsPresses: true }, loads: 50 });
  const parts = { ...waiting, ...own("art.png", "image", "failed") };
  expect(outcome(parts)).toBe("inconclusive no-way-in");
  expect(judge(evidence({ ...parts, probes: { awaitsPictures: true } }))).toMatchObject({
    verdict: "broken",
    confidence: calibrated("broken", 99),
    findings: [{ code: "missing-asset" }],
  });
});

const REFUSED_SOCKET = {
  search: { ...NO_PLAY, gameLike: false },
  loop: "none",
  health: thrown("An insecure WebSocket connection"),
};

test.each([
  ["broken mixed-content", twice(REFUSED_SOCKET)],
  ["inconclusive no-game", { session: session(REFUSED_SOCKET) }],
  ["broken focus-lost", under("refocus", { refocus: { before: true, after: false } })],
  ["degraded refresh-dependent", under("144hz", { refresh: { sameTime: 900, sameFrames: 0 } })],
  ["playable", under("144hz", { refresh: { sameTime: 100, sameFrames: 900 } })],
  ["inconclusive condition-untried", under("144hz", {})],
  ["inconclusive condition-untried", under("returning", {})],
  ["degraded save-lost", under("returning", { returning: { ...RETURN, lostKeys: ["/1/"] } })],
  [
    "playable",
    under("returning", { returning: { ...RETURN, stale: { first: ["https://game.test/a.js"], next: [] } } }),
  ],
  ["degraded no-audio", { session: session({ health: { silenced: true } }) }],
  [
    "playable",
    {
      ...own("level.gz", "fetch", "loaded", { packed: true }),
      session: session({ health: complaining("Incorrect response MIME type") }),
    },
  ],
  ["broken input-dead", { ...twice(DEAD), ...under("no-storage", { control: { plays: false } }) }],
  [
    "inconclusive unconfirmed",
    { session: session({ ...DEAD, health: thrown("SharedArrayBuffer is not defined") }) },
  ],
])("%s, from %j", (expected, parts) => expect(outcome(parts)).toBe(expected));

test("no fault is broken until the real clock has shown it too", () => {
  const dead = session({ search: NO_PLAY });
  expect(outcome(twice({ search: NO_PLAY }))).toBe("broken input-dead");
  expect(outcome({ session: dead })).toBe("inconclusive unconfirmed");
  expect(outcome({ session: dead, confirmation: { session: dead, movedOn: true } })).toBe(
    "inconclusive unconfirmed",
  );
  const frozen = session({ loop: "stopped", play: { ...PLAY, responsive: false } });
  expect(outcome({ session: frozen, confirmation: { session: session(), movedOn: false } })).toBe(
    "playable unconfirmed",
  );
});

test("the real clock may name the cause more exactly, or show the same error at another moment", () => {
  const second = (parts) => ({ session: session({ search: NO_PLAY, ...parts }), movedOn: false });
  expect(outcome({ session: session({ search: NO_PLAY }), confirmation: second({ loop: "stopped" }) })).toBe(
    "broken frozen",
  );
  const throwing = session({ search: NO_PLAY, loop: "none", fatalError: "Uncaught TypeError: no board" });
  const again = (message) => second({ loop: "none", health: thrown(message) });
  expect(outcome({ session: throwing, confirmation: again("TypeError: no board") })).toBe("broken crashed");
  expect(outcome({ session: throwing, confirmation: again("Another") })).toBe("inconclusive unconfirmed");
});

test("an error on each key press, or a second look that pressed nothing, is no proof of a fault", () => {
  const search = { ...NO_PLAY, exhausted: false };
  const grumbling = twice({
    search,
    fatalError: "TypeError: no sound",
    health: thrown("TypeError: Failed to fetch"),
  });
  expect(outcome(grumbling)).toBe("inconclusive no-way-in");
  const confirmation = { session: session({ search: { ...search, trials: 0 } }), movedOn: false };
  expect(outcome({ session: session({ search: NO_PLAY }), confirmation })).toBe("inconclusive unconfirmed");
  const screen = { ...SCREEN, lines: ["Loading..."] };
  const stillLoading = { ...confirmation, session: { ...confirmation.session, screen } };
  expect(outcome({ session: session({ search: NO_PLAY, screen }), confirmation: stillLoading })).toBe(
    "broken stuck-loading",
  );
});

test("a search that ran out of time blames nobody", () => {
  expect(outcome(twice({ search: { ...NO_PLAY, exhausted: false } }))).toBe("inconclusive no-way-in");
});

test("what our own browser or network lacks is never the game's fault", () => {
  expect(outcome(twice({ search: NO_PLAY, health: { inked: false, lacks: ["WebGL"] } }))).toBe(
    "inconclusive browser-lacks",
  );
  expect(outcome({ session: null, load: { ...LOAD, failure: { cause: "offline", detail: "" } } })).toBe(
    "inconclusive no-network",
  );
  expect(outcome({ ...twice({ search: NO_PLAY }), ownFailure: "Browser closed" })).toBe(
    "inconclusive check-failed",
  );
  const needsLibrary = twice({
    search: NO_PLAY,
    loop: "none",
    health: thrown("ReferenceError: $ is not defined"),
  });
  const library = (state) => [file("https://cdn.test/lib.js", "script", state)];
  expect(outcome({ ...needsLibrary, resources: library("offline") })).toBe("inconclusive no-network");
  expect(outcome({ ...needsLibrary, resources: library("failed") })).toBe("broken script-failed");
});

test.each(["dns", "tls", "connect", "timeout"])("a %s failure is unreachable", (cause) => {
  expect(outcome({ session: null, load: { ...LOAD, attempts: 3, failure: { cause, detail: "" } } })).toBe(
    "broken unreachable",
  );
});

test("an address that our own proxy refuses is no bot wall", () => {
  const load = { ...LOAD, status: 403, screen: null, failure: { cause: "refused", detail: "" } };
  expect(outcome({ session: null, load })).toBe("inconclusive address-refused");
});

test("noise does not take the blame for dead input", () => {
  const resources = [
    file("https://ads.test/ad.js", "script", "failed"),
    file("https://game.test/favicon.ico", "image", "failed"),
  ];
  expect(
    outcome({
      ...twice({ search: NO_PLAY, health: thrown("ReferenceError: ga is not defined") }),
      resources,
    }),
  ).toBe("broken input-dead");
});

test("a dark first second, an unused canvas and a long poll are not faults", () => {
  const timedOut = { ...NO_PLAY, exhausted: false };
  expect(outcome(twice({ search: timedOut, pictures: { seen: 2, blank: 2 } }))).toBe(
    "inconclusive no-way-in",
  );
  const unused = {
    loop: "none",
    health: { inked: false },
    pictures: { seen: 9, blank: 9 },
    timeline: { frames: 1500 },
  };
  expect(outcome(twice(unused))).toBe("playable");
  const resources = [file("https://game.test/events", "xhr", "stalled")];
  expect(outcome({ ...twice({ search: timedOut }), resources })).toBe("inconclusive no-way-in");
});

test("a crashed tab is crashed", () => {
  expect(outcome(twice({ health: { tabCrashed: true } }))).toBe("broken crashed");
});

test("a sound with a stand-in in another format is not missing", () => {
  const lost = file("https://game.test/hit.ogg", "media", "failed");
  expect(outcome({ resources: [lost] })).toBe("degraded missing-asset");
  expect(outcome({ resources: [lost, file("https://game.test/hit.mp3", "media", "loaded")] })).toBe(
    "playable",
  );
});

test("a file with a stand-in of another version is not missing", () => {
  const resources = [
    file("https://cdn.test/lib-3.10.1.min.js", "script", "failed"),
    file("https://game.test/lib.js", "script", "loaded"),
  ];
  expect(outcome({ resources })).toBe("playable");
});

test("no name or header of a game's keeps it from a verdict", () => {
  expect(outcome(own(`${".1".repeat(39)}-`, "image", "loaded"))).toBe("playable");
  const missed = (spelling) =>
    judge(evidence(own("a.png", "image", "failed", { headers: { "x-playproof-miss": `case ${spelling}` } })));
  expect(missed("A%20%C3%A9%2B.png").summary).toContain("the build has A é+.png");
  expect(missed("100%").summary).toContain("the build has 100%");
  const dead = twice({ ...DEAD, health: thrown("ReferenceError: Constructor is not defined") });
  expect(outcome({ ...dead, ...own("lib.js", "script", "failed") })).toBe("broken script-failed");
});

test("confidence in a fault grows with the looks that showed it, up to what such verdicts have earned", () => {
  const confidence = (deadTrials) =>
    judge(evidence(twice({ loads: 1, search: { ...NO_PLAY, deadTrials } }))).confidence;
  expect([confidence(2), confidence(999)]).toEqual([80, calibrated("broken", 99)]);
  expect(calibrated("broken", 99)).toBeLessThan(99);
});

const BASELINE = {
  browserVersion: "155",
  firstFrameMs: 400,
  bytes: 9e5,
  errors: [],
  resources: [],
  lostControls: [],
  pictures: [],
};

test("only a large loss of speed or size is a regression", () => {
  expect(outcome({ baseline: BASELINE })).toBe("playable");
  expect(outcome({ baseline: BASELINE, load: { ...LOAD, firstFrameMs: 4000, bytes: 3e6 } })).toBe(
    "playable load-regression size-regression",
  );
});

test("changes since the baseline are told by hash, header, outside script and browser", () => {
  const main = (sha256, headers) =>
    file("https://game.test/main.js", "script", "loaded", { sha256, headers });
  const now = evidence({
    resources: [
      main("bbbb", { "x-frame-options": "DENY" }),
      file("https://sdk.test/sdk.js?v=2", "script", "loaded"),
    ],
  });
  expect(compareWithBaseline(now, { ...BASELINE, resources: [main("aaaa", {})] }).changes).toEqual([
    "The browser went from 155 to 156.",
    "/main.js changed (aaaa to bbbb).",
    "/main.js: header x-frame-options was absent and is now DENY.",
    "Outside script sdk.test/sdk.js is new.",
  ]);
});

/** Each step is its name, then any opinion, or `failed` or `untried`. */
const withSteps = (written: string, parts = {}) => {
  const steps = written.split(", ").map((step, index) => {
    const [op, result] = step.split(" ");
    const failure = result === "failed" ? { message: "", hint: { message: "" } } : null;
    const opinion = result && !/failed|untried/.test(result) ? { answer: result, reason: "" } : undefined;
    return { index, op, status: "passed", attempts: Number(result !== "untried"), failure, opinion };
  });
  return { template: { source: { steps }, steps, passes: 1, health: null }, ...parts };
};

test.each([
  ["play yes, expect_visual yes", {}, "playable"],
  ["play, expect_visual no", {}, "degraded visual-check"],
  ["play, expect_visual no-model", {}, "inconclusive needs-model"],
  ["play, expect_visual unanswered", {}, "playable step-unchecked"],
  ["play no-model, expect_text untried", {}, "inconclusive needs-model"],
  ["play no, expect_text untried", {}, "inconclusive goal-not-reached"],
  ["play yes, expect_text failed", {}, "inconclusive goal-not-reached"],
  ["play, expect_text failed", {}, "broken step-failed"],
  ["wait, expect_visual yes", { session: null }, "inconclusive opinion-only"],
  ["expect_visual yes, play", twice(DEAD), "broken input-dead"],
  ["expect_visual no-model, play", twice(DEAD), "broken input-dead step-unchecked"],
  ["play", { vision: { failures: ["It timed out."] } }, "playable model-failed"],
])("a model's opinion in %s is weighed", (steps, parts, expected) => {
  expect(outcome(withSteps(steps, parts))).toBe(expected);
});

test("a start button that was read from pixels is dead only if no press was heard, or it worked before", () => {
  const verdictOf = (hearsPresses, more = {}) => {
    const search = { ...NO_PLAY, deadStart: "PLAY", isStartUnsure: true, hearsPresses };
    return judge(evidence({ ...twice({ search }), ...more })).verdict;
  };
  expect([verdictOf(true), verdictOf(false), verdictOf(true, { playedBefore: true })]).toEqual([
    "inconclusive",
    "broken",
    "broken",
  ]);
});

test("a build is compared with its address by its own files and errors, and not by where each is served", () => {
  const file = (url: string, headers = {}) => ({
    url,
    type: "script",
    outside: false,
    state: "loaded",
    sha256: "a",
    headers,
  });
  const errors = ["Failed to load http://127.0.0.1:4312/a.json after 20 ms", "null has no rooms"].map(
    (message) => ({ message }),
  );
  const now = {
    url: "http://127.0.0.1:4312/index.html",
    browserVersion: BASELINE.browserVersion,
    circumstances: { build: {} },
    load: { health: { errors } },
    resources: [file("http://127.0.0.1:4312/index.html"), file("http://127.0.0.1:4312/main.js")],
    tour: { map: { screens: [{ label: "Play" }] } },
  };
  const live = {
    ...BASELINE,
    url: "https://games.example/hop/",
    wasServed: false,
    errors: ["Failed to load https://games.example/hop/a.json after 350 ms"],
    resources: [
      file("https://games.example/hop/"),
      file("https://games.example/hop/main.js", { vary: "origin" }),
    ],
    places: ["Play", "Level 2"],
  };
  expect(compareWithBaseline(now as any, live as any)).toMatchObject({
    changes: [],
    newErrors: ["null has no rooms"],
    lostPlaces: ["Level 2"],
    lostControls: undefined,
  });
});

test("an ad break is not blamed for a game that an error has stopped", () => {
  const stuck = { play: { ...PLAY, responsive: false }, adBreakInPlay: true };
  const crashed = {
    loop: "stopped",
    fatalError: "Uncaught RangeError: deep",
    health: thrown("RangeError: deep"),
  };
  expect(outcome(twice(stuck))).toBe("degraded stuck-after-ad unconfirmed");
  expect(outcome(twice({ ...stuck, ...crashed }))).toBe("broken crashed");
});
