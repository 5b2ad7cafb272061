import { statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import { DAY } from "@/core/values/time";
import { startMailbox } from "@/e2e/support/mailbox";
import { joinAs, newMember, platformOn } from "@/e2e/support/platform";
import { restAs } from "@/e2e/support/rest";
import { smallZip } from "@/e2e/support/zips";
import { startWorker } from "@/server/jobs/start-worker";
import { readEvidence } from "@/server/services/evidence/read-evidence";
import { warnOfDisk } from "@/server/services/retention/warn-of-disk";

const mailbox = await startMailbox();
afterAll(mailbox.close);
const platform = platformOn("PGlite", { SMTP_URL: mailbox.url });

/** The real disk, with a reserve that is a multiple of what it has free. */
function reserve(times: number) {
  const { bavail, bsize } = statfsSync(tmpdir());
  platform.config.diskReserveMiB = Math.round((times * bavail * bsize) / 2 ** 20);
}

test("owners are warned before anything stops, once a day", async () => {
  const owner = await newMember(platform);
  const { api, workspace } = owner;
  await joinAs(owner, "member");
  reserve(0.1);
  await warnOfDisk(platform, Date.now());
  expect([await api.workspaces.diskShortage({ workspace }), mailbox.mails]).toEqual([null, []]);

  reserve(0.75);
  expect(await api.workspaces.diskShortage({ workspace })).toMatchObject({ level: "low" });
  expect((await (await restAs(owner))("POST /builds?name=Hop", await smallZip())).status).toBe(201);
  await Promise.all([warnOfDisk(platform, Date.now()), warnOfDisk(platform, Date.now())]);
  expect(mailbox.mails).toMatchObject([{ to: owner.email, text: expect.stringContaining("nearly full") }]);
  await warnOfDisk(platform, Date.now() + 2 * DAY);
  expect(mailbox.mails).toHaveLength(2);
});

test("within the reserve, a check gives its verdict and stores no picture, and an upload is refused", async () => {
  const member = await newMember(platform);
  const { api, workspace, scope } = member;
  const rest = await restAs(member);
  reserve(2);
  expect(await rest("POST /builds?name=Hop", await smallZip())).toMatchObject({
    status: 503,
    body: { error: { message: expect.stringContaining("too full") } },
  });

  const { runId } = await api.games.checkSample({ workspace, sample: "working" });
  const stop = await startWorker(platform);
  await expect
    .poll(async () => (await api.runs.get({ workspace, runId })).status, { timeout: 200_000, interval: 500 })
    .toBe("completed")
    .finally(stop);
  const { verdict, thumbnail } = await api.runs.get({ workspace, runId });
  expect(verdict).toBe("playable");
  const stored: string[] = [];
  for await (const key of platform.store.list(scope.workspaceId)) stored.push(key.split("/").at(-1)!);
  expect(stored.sort()).toEqual(["evidence.json", "report.json"]);

  const shown = await readEvidence(scope, runId, `attempt-1/${thumbnail}`);
  expect(await sharp(shown).metadata()).toMatchObject({ format: "webp", width: 640 });
  expect((await rest(`GET /runs/${runId}/evidence?path=${thumbnail}`)).body.error.message).toContain(
    "nearly full",
  );
  await expect(api.runs.pin({ workspace, runId, pinned: true })).rejects.toThrow("nearly full");
});
