import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { BrowserSession } from "@/server/cli/browser-session";
import { checkTarget } from "@/server/cli/check/check-target";
import { planChecks } from "@/server/cli/check/plan";
import { site } from "../agent/harness";
import { arcade } from "../fixtures/arcade";
import { FAULTS, type Fault } from "../fixtures/circumstances";
import { scratchFolder } from "./cli";

const scratch = scratchFolder();
const session = new BrowserSession(true);
afterAll(() => session.close());

async function check(fault: Fault, faulty: boolean) {
  const folder = (name: string, files = {}) => {
    const path = join(scratch, `${fault.code}-${faulty}`, name);
    mkdirSync(path, { recursive: true });
    for (const [file, content] of Object.entries(files)) writeFileSync(join(path, file), content as string);
    return path;
  };
  const flags = {
    concurrency: 1,
    // A fault that comes later in play names its own depth.
    depth: "quick",
    out: folder("run"),
    previous: fault.previous && folder("old", fault.previous(faulty)),
    host:
      fault.host && join(folder("host", { "host.json": JSON.stringify(fault.host(faulty)) }), "host.json"),
    ...fault.flags,
  } as any;
  const [planned] = await planChecks([folder("build", fault.files(faulty))], flags, () => {});
  const progress = { update() {}, end() {} };
  const report = await checkTarget(planned, {
    flags,
    session,
    progress,
    signal: new AbortController().signal,
  }).finally(planned.target.close);
  return { report, out: flags.out, faults: report.findings.filter(({ severity }) => severity !== "note") };
}

describe.each(FAULTS)("$code", (fault) => {
  test("comes first, with its fix and its pictures", async () => {
    const { report, out } = await check(fault, true);
    const [first] = report.findings;
    expect(`${report.verdict} ${first?.code}`, report.summary).toBe(`${fault.verdict} ${fault.code}`);
    expect(first.fix).not.toBe("");
    expect(first.evidence.filter((path) => !existsSync(join(out, path)))).toEqual([]);
  });

  test("is not raised once it is repaired", async () => {
    const { report, faults } = await check(fault, false);
    expect([report.verdict, faults], report.summary).toEqual(["playable", []]);
  });
});

test("on Poki, a game whose library is on another site is broken, and that site hears nothing", async () => {
  const cdn = await site({ "/engine.js": "var Engine = {};" });
  const files = () => ({
    "index.html": arcade({
      head: `<script src="${cdn.url}engine.js"></script>`,
      setup: "Engine.started = true",
    }),
  });
  const fault = (code, flags) => ({
    code,
    verdict: "broken" as const,
    files,
    flags,
  });

  const { report } = await check(fault("poki", { portal: "poki" }), true);
  expect([report.verdict, report.findings[0]?.code], report.summary).toEqual(["broken", "policy-blocked"]);
  expect(report.portal?.rules).toContainEqual(
    expect.objectContaining({ rule: "No requests to other sites", status: "fail" }),
  );
  expect(cdn.requests).toEqual([]);
  expect((await check(fault("portal", { host: "portal" }), true)).report.verdict).toBe("playable");
});
