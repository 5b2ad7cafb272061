import { eq } from "drizzle-orm";
import sharp from "sharp";
import type { Revision } from "@/core/builds/revision";
import type { Report } from "@/core/evidence/report";
import { games } from "@/db/schema/catalogue";
import { shares } from "@/db/schema/grants";
import { runs } from "@/db/schema/runs";
import { withToken } from "@/db/with-workspace";
import type { Platform } from "@/server/platform/platform";
import { hashToken } from "@/server/platform/tokens";
import { readAttemptFile } from "../evidence/read-evidence";
import { submittedRun } from "../partners/submit-build";
import { found, Refusal } from "../refusal";
import { settledReport } from "../runs/settled-report";
import { inScope, type Scope } from "../scope";
import { sharedForm } from "./shared-form";

const COARSE_WIDTH = 32;
const SHOWN_WIDTH = 512;

export interface SharedReport {
  gameName: string;
  checkedAt: string;
  revision: Revision | null;
  report: Report;
  /** What goes before a path from the report, to make its address. */
  evidenceUrl: string;
}

export async function readShare(platform: Platform, token: string): Promise<SharedReport> {
  return (await openShare(platform, token)).shared;
}

/** Only pictures that the shared report shows. The run's other files hold its requests and their answers. */
export async function readSharedPicture(
  platform: Platform,
  token: string,
  path: string,
): Promise<Uint8Array> {
  const { scope, runId, shared } = await openShare(platform, token);
  const { thumbnail, clip, film, controls, findings, steps, patches, model, map } = shared.report;
  const proofs = [...controls, ...findings].flatMap(({ evidence }) => evidence);
  const ofSteps = steps.flatMap(({ before, after, failure }) => [before, after, failure?.screenshot]);
  const ofPatches = patches.flatMap(({ evidence }) => [evidence.before, evidence.after]);
  const opinions = model?.review ? [...model.review.scores, ...model.review.faults] : [];
  const frames = [...film.map((frame) => frame.path), ...opinions.flatMap((opinion) => opinion.frames)];
  const screens = map?.screens.map(({ picture }) => picture) ?? [];
  if (![thumbnail, clip, ...frames, ...screens, ...proofs, ...ofSteps, ...ofPatches].includes(path)) {
    throw new Refusal("NOT_FOUND", "There is no such file.");
  }
  const bytes = await readAttemptFile(scope, runId, path);
  return shared.report.secretsInPictures ? unreadable(bytes) : bytes;
}

/** So few pixels are left that no letter is, and then they are spread over the usual width. */
async function unreadable(bytes: Uint8Array): Promise<Uint8Array> {
  const coarse = await sharp(bytes, { animated: true })
    .resize(COARSE_WIDTH)
    .webp({ lossless: true })
    .toBuffer();
  return sharp(coarse, { animated: true }).resize(SHOWN_WIDTH).webp().toBuffer();
}

async function sharedRun({ db }: Platform, token: string): Promise<{ workspaceId: string; runId: string }> {
  const tokenHash = hashToken(token);
  const links = await withToken(db, tokenHash, (tx) =>
    tx.select().from(shares).where(eq(shares.tokenHash, tokenHash)),
  );
  return found(links, "link");
}

async function openShare(
  platform: Platform,
  token: string,
): Promise<{ scope: Scope; runId: string; shared: SharedReport }> {
  const { workspaceId, runId } = token.includes(".")
    ? await submittedRun(platform, token)
    : await sharedRun(platform, token);
  const scope = { platform, workspaceId };
  const { report, ...run } = await inScope(scope, async (tx) => {
    const rows = await tx
      .select({
        gameName: games.name,
        checkedAt: runs.createdAt,
        revision: runs.revision,
        buildId: runs.buildId,
        report: runs.report,
      })
      .from(runs)
      .innerJoin(games, eq(games.id, runs.gameId))
      .where(eq(runs.id, runId));
    const { buildId, ...row } = found(rows, "link");
    return { ...row, report: await settledReport(tx, { id: runId, buildId, report: row.report }) };
  });
  if (!report) throw new Refusal("NOT_FOUND", "This report is no longer kept.");
  return {
    scope,
    runId,
    shared: { ...run, report: sharedForm(report), evidenceUrl: `/api/shared/${token}` },
  };
}
