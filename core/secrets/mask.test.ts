import { encodeHTML, encodeXML, escapeUTF8 } from "entities";
import fc from "fast-check";
import { expect, test } from "vitest";
import { maskData, maskText } from "./mask";

const SEEDED = { seed: 14, numRuns: 400 };
const inJson = (text) => JSON.stringify(text).slice(1, -1);
const ESCAPES = [
  (text) => text,
  inJson,
  (text) =>
    inJson(text)
      .replaceAll("/", "\\/")
      .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  encodeURI,
  encodeURIComponent,
  (text) => encodeURIComponent(text).replace(/%../g, (byte) => byte.toLowerCase()),
  (text) => new URLSearchParams({ "": text }).toString().slice(1),
  escapeUTF8,
  encodeXML,
  encodeHTML,
];
const character = fc.constantFrom(..."abcXYZ019 \"'\\/&<>%+=;#?é€開😀");
const secrets = fc.array(character, { minLength: 6, maxLength: 60 }).map((all) => `k${all.join("")}z`);

test("a secret is masked whole under any two escapes", () => {
  const escapes = fc.constantFrom(...ESCAPES);
  fc.assert(
    fc.property(secrets, escapes, escapes, (secret, inner, outer) => {
      expect(maskText(`( ${outer(inner(secret))} )`, [secret])).toBe("( ••• )");
    }),
    SEEDED,
  );
});

test("base64 that holds a secret is masked, whatever stands beside it", () => {
  const wrappers = fc.constantFrom(ESCAPES[0], inJson, encodeURIComponent);
  const alphabets = fc.constantFrom("base64", "base64url") as fc.Arbitrary<BufferEncoding>;
  fc.assert(
    fc.property(
      secrets,
      fc.string(),
      fc.string(),
      wrappers,
      alphabets,
      (secret, before, after, wrap, alphabet) => {
        const encoded = Buffer.from(before + wrap(secret) + after).toString(alphabet);
        expect(maskText(`Basic ${encoded}.`, [secret])).toBe("Basic •••.");
        expect(maskText(`( ${encodeURIComponent(encoded)} )`, [secret])).toBe("( ••• )");
      },
    ),
    SEEDED,
  );
});

test("a token that was cut leaves at most three characters", () => {
  const tokens = fc.stringMatching(/^[A-Za-z0-9]{810}$/);
  const lead = "The game has signed in, and was given this: ";
  fc.assert(
    fc.property(tokens, fc.integer({ min: 4, max: 810 }), (token, cut) => {
      expect(maskText(lead + token.slice(0, cut), [token])).toBe(`${lead}•••`);
      expect(maskText(`${token.slice(0, 50)}…${token.slice(-49)}`, [token])).toBe("•••…•••");
    }),
    { ...SEEDED, numRuns: 40 },
  );
});

test("other text is left as it is", () => {
  fc.assert(
    fc.property(fc.array(character, { maxLength: 200 }), (characters) => {
      expect(maskText(characters.join(""), ["hunter2", "pin"])).toBe(characters.join(""));
    }),
    SEEDED,
  );
});

test("a secret does not outlive the plain spelling by which a cue is known", () => {
  const cues = [{ ref: "hello hunter 2 press space to start" }, { ref: "play" }];
  expect(maskData({ cues }, ["HUNTER-2"])).toEqual({ cues: [{ ref: "•••" }, { ref: "play" }] });
});

test("any field may hold a page's words, and is masked", () => {
  const said = (word) => ({
    tour: { unanswered: [`user == "${word}"`] },
    probes: { returning: { stale: { first: [word], next: [word] } } },
    patch: { to: `Go on as ${word}` },
    notThoughtOf: word,
  });
  expect(maskData(said("hunter2"), ["hunter2"])).toEqual(said("•••"));
});

test("a secret that is also one of Playproof's own words spoils no verdict, picture or template", () => {
  const report = {
    verdict: "broken",
    findings: [{ code: "crashed", severity: "error", evidence: ["frames/1.webp"] }],
    browser: { version: "156.0.1" },
    template: { source: { name: "broken" } },
  };
  expect(maskData(report, ["broken", "crashed", "error", "1"])).toEqual(report);
});
