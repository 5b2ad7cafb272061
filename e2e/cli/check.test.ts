import {
  cpSync,
  createWriteStream,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { ZipFile } from "yazl";
import { launchBrowser } from "@/server/platform/browser/launch";
import { samplePath } from "@/server/platform/samples";
import { playproof, reportsIn, scratchFolder } from "./cli";

const cwd = scratchFolder();
const read = (path: string) => readFileSync(join(cwd, path), "utf8");
let first: Awaited<ReturnType<typeof playproof>>;

beforeAll(async () => {
  const zip = new ZipFile();
  for (const name of readdirSync(samplePath("working")))
    zip.addFile(join(samplePath("working"), name), `Game/${name}`);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(join(cwd, "game.zip")));
  cpSync(samplePath("working"), join(cwd, "no-code"), { recursive: true });
  rmSync(join(cwd, "no-code/game.js"));
  writeFileSync(join(cwd, "controls.yaml"), "controls: [down]");

  const flags = "--json --offline --out runs --junit ci/results.xml --seed 7 --controls controls.yaml";
  first = await playproof(["check", "game.zip", "no-code", ...flags.split(" ")], { cwd });
});

test("judge gives the same reports with no browser, and follows the evidence", async () => {
  const options = { cwd, env: { CHROME_PATH: "/no/browser" } };
  const again = await playproof(["judge", "runs", "--json"], options);
  expect([again.status, reportsIn(again.stdout)]).toEqual([1, reportsIn(first.stdout)]);

  cpSync(join(cwd, "runs/no-code"), join(cwd, "unconfirmed"), { recursive: true });
  const evidence = { ...JSON.parse(read("unconfirmed/evidence.json")), confirmation: null };
  writeFileSync(join(cwd, "unconfirmed/evidence.json"), JSON.stringify(evidence));
  const changed = await playproof(["judge", "unconfirmed"], options);
  expect([changed.status, changed.stdout]).toEqual([3, expect.stringContaining("INCONCLUSIVE")]);
  expect((await playproof(["judge", "ci"], options)).status).toBe(2);
});

test("prints one report for each target, in order, and exits 1 if one is broken", () => {
  const [working, broken] = reportsIn(first.stdout);
  expect(working).toMatchObject({ version: 1, target: "game.zip", verdict: "playable", seed: 7 });
  expect(working!.controls[0]).toMatchObject({ kind: "key", input: "ArrowDown" });
  expect(broken).toMatchObject({ target: "no-code", verdict: "broken" });
  expect(broken!.findings[0]!.code).toBe("script-failed");
  expect(first.status).toBe(1);
});

test("shows the four phases on stderr, and writes JUnit", () => {
  expect(first.stderr).toMatch(
    /thinking.*load started.*discovery started.*exploration started.*evaluation completed/s,
  );
  expect(read("ci/results.xml")).toMatch(/tests="2" failures="1".*<failure type="script-failed"/s);
});

test("--out writes a page that opens offline, with every picture", async () => {
  expect(JSON.parse(read("runs/game-zip/report.json"))).toEqual(reportsIn(first.stdout)[0]);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.goto(pathToFileURL(join(cwd, "runs/game-zip/report.html")).href);

  expect(await page.locator("h1").textContent()).toContain("playable");
  const widths = await page
    .locator("img")
    .evaluateAll((images: HTMLImageElement[]) => images.map((image) => image.naturalWidth));
  expect(widths.length).toBeGreaterThan(3);
  expect(widths).not.toContain(0);
});

test("replay serves the build again from any folder, and notices another ending", async () => {
  const same = await playproof(["replay", join(cwd, "runs/game-zip"), "--json"]);
  const result = JSON.parse(same.stdout);
  expect([same.status, result.outcome]).toEqual([0, "same"]);
  expect(existsSync(join(cwd, "runs/game-zip/replay", result.replayed))).toBe(true);

  const other = await playproof(["replay", "runs/game-zip", "--target", samplePath("broken")], { cwd });
  expect(other).toMatchObject({ status: 1, stdout: expect.stringContaining("DIFFERENT") });
});

test("--baseline names what changed, and --out replaces only the earlier run's files", async () => {
  cpSync(samplePath("working"), join(cwd, "recoloured"), { recursive: true });
  writeFileSync(join(cwd, "recoloured/draw.js"), read("recoloured/draw.js").replace("#3b2a6b", "#2a6b3b"));
  cpSync(join(cwd, "runs/no-code"), join(cwd, "second"), { recursive: true });
  writeFileSync(join(cwd, "second/notes.txt"), "mine");

  const second = await playproof(
    "check recoloured --offline --baseline runs/game-zip --out second".split(" "),
    { cwd },
  );
  expect(second.status).toBe(0);
  expect(second.stdout).toMatch(/PLAYABLE +recoloured.*Changed .*draw\.js/s);
  expect(read("second/report.html")).toMatch(/Against the baseline.*alt="Baseline".*alt="This run"/s);
  expect(read("second/notes.txt")).toBe("mine");
});
