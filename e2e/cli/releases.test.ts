import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { judge } from "@/core/audits/judge";
import { packageRoot } from "@/server/platform/package-root";
import { unpack } from "../releases/archive";
import { playproof, reportsIn, scratchFolder } from "./cli";

// When this fails, an upgrade would lose someone's saved run. Mend the code: never the archive.
const folder = join(packageRoot(), "e2e/releases");
const archiveOf = (release: string) => join(folder, release, "runs.tar.br");

describe.each(readdirSync(folder).filter((name) => existsSync(archiveOf(name))))("release %s", (release) => {
  const cwd = scratchFolder();
  beforeAll(() => unpack(archiveOf(release), cwd));

  test.each([
    ["plain", []],
    ["templated", ["--template", "template.yaml"]],
  ])("its %s saved run opens, replays and serves as a baseline", async (run, flags) => {
    const evidence = JSON.parse(readFileSync(join(cwd, run, "evidence.json"), "utf8"));
    expect(judge(evidence).verdict).toBe("playable");
    expect(await playproof(["template", run], { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Play"),
    });

    const replay = await playproof(["replay", run, "--target", "game", "--json"], { cwd });
    expect(JSON.parse(replay.stdout)).toMatchObject({ outcome: "same" });

    const check = await playproof(["check", "game", "--baseline", run, "--json", ...flags], { cwd });
    const [report] = reportsIn(check.stdout);
    expect(report!.verdict).toBe("playable");
    expect(report!.comparison!.pictures).toHaveLength(evidence.session.checkpoints.length);
    expect(report!.comparison!.pictures[0]).toMatchObject({ changedShare: expect.closeTo(0, 1) });
  });
});
