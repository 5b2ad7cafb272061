import sharp from "sharp";
import { expect, test } from "vitest";
import { newMember } from "@/e2e/support/members";
import { platformOn } from "@/e2e/support/platform";
import { report, runningRun } from "@/e2e/support/runs";
import { attemptKey } from "../evidence/locations";
import { completeRun } from "../runs/end-run";
import { readShare, readSharedPicture } from "./read-share";

const platform = platformOn("PGlite");
const finding = { code: "step-failed", severity: "error", fix: "", evidence: [], details: [] };
const step = {
  index: 0,
  status: "failed",
  attempts: 1,
  durationMs: 1,
  before: null,
  after: null,
  failure: null,
};

/** Fine stripes, which stand for letters. */
const stripes = Buffer.from(Array.from({ length: 512 * 384 }, (_, at) => (at % 8 < 4 ? 0 : 255)));
const contrastOf = async (bytes) => (await sharp(bytes).stats()).channels[0]!.stdev;

async function share(change) {
  const member = await newMember(platform);
  const run = await runningRun(member);
  const picture = await sharp(stripes, { raw: { width: 512, height: 384, channels: 1 } })
    .webp()
    .toBuffer();
  for (const n of [1, 2]) await platform.store.write(`${attemptKey(run)}/frames/${n}.webp`, picture);
  await completeRun(member.scope, run, { ...report("broken"), ...change });
  const { link } = await member.api.shares.create({ workspace: member.workspace, runId: run.id });
  const token = link.split("/").pop()!;
  return {
    shown: (await readShare(platform, token)).report,
    picture: (path) => readSharedPicture(platform, token, path),
  };
}

test.each(["/hidden/door?key=hidden", "https://hidden.example/door?key=hidden"])(
  "a shared report does not give away the address %s",
  async (address) => {
    const message = `${address} answers with error 404.`;
    const failure = { reason: "rejected", message, candidates: [], hint: { message }, screenshot: null };
    const { shown } = await share({
      summary: `Step 1 of the template failed. ${message}`,
      steps: [{ ...step, op: "goto", description: `Open ${address}`, failure }],
      findings: [{ ...finding, message, details: ["https://hidden.example/hidden/game.js?v=hidden: 404"] }],
      film: [{ path: "frames/1.webp", phase: "discovery", elapsedMs: 1, label: `Open ${address}` }],
    });
    expect(JSON.stringify(shown)).not.toContain("hidden");
    expect(shown.summary).toBe("Step 1 of the template failed. a page answers with error 404.");
    expect(shown.findings[0]?.details).toEqual(["game.js: 404"]);
  },
);

test("a shared stack names files alone, and the map's pictures are shared", async () => {
  const stack = ["../hidden/level.ts", "https://hidden.example/lib.js", "hidden"].map((file) => ({
    file,
    line: 1,
    function: null,
  }));
  const { shown, picture } = await share({
    findings: [{ ...finding, message: "", stack, steps: ['Click "https://hidden.example/"'] }],
    map: { screens: [{ label: "https://hidden.example/", picture: "frames/2.webp" }], moves: [] },
  });
  expect(JSON.stringify(shown)).not.toContain("hidden");
  expect(shown.findings[0]?.stack?.map(({ file }) => file)).toEqual(["level.ts", "lib.js", "a script"]);
  expect(await contrastOf(await picture("frames/2.webp"))).toBeGreaterThan(100);
});

test("a shared report has none of the baseline's pictures", async () => {
  const [after, before] = ["frames/1.webp", "frames/2.webp"];
  const { shown, picture } = await share({
    findings: [{ ...finding, code: "visual-change", message: "", evidence: [before, after] }],
    comparison: {
      changes: [],
      pictures: [{ label: "In play", before, after, marked: after, changedShare: 1 }],
    },
  });
  expect(shown.findings[0]?.evidence).toEqual([after]);
  await expect(picture(before)).rejects.toThrow("no such file");
  expect(await contrastOf(await picture(after))).toBeGreaterThan(100);
});

test.each([
  ["a run that says so", { secretsInPictures: true }],
  ["an older run that typed one", { steps: [{ ...step, op: "type", description: 'Type "•••"' }] }],
])("pictures that may show a secret are shared blurred: %s", async (_, change) => {
  const { picture } = await share(change);
  expect(await contrastOf(await picture("frames/1.webp"))).toBeLessThan(10);
});
