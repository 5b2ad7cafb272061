import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { samplePath } from "@/server/platform/samples";
import { playproof, scratchFolder } from "./cli";

const cwd = scratchFolder();
const START_IN_SHIFT_JIS = Buffer.from("8a4a8e6e", "hex");
writeFileSync(join(cwd, "good.yaml"), "steps:\n  - press: Space\n");

test.each([
  ["--template", "steps:\n  - click_by_text: ", []],
  ["--controls", "genre: ", []],
  ["--host", "https: false # ", []],
  ["--heal-policy", "# ", ["--template", "good.yaml", "--heal"]],
])("a %s file that Windows saved as ANSI is refused with the way to save it", async (flag, start, more) => {
  const file = `${flag.slice(2)}.yaml`;
  writeFileSync(join(cwd, file), Buffer.concat([Buffer.from(start), START_IN_SHIFT_JIS]));
  expect(await playproof(["check", samplePath("working"), flag, file, ...more], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(new RegExp(`${file}: .*not valid UTF-8.*Save it again as UTF-8`)),
  });
});
