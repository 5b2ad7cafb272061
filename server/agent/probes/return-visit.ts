import { errorsOf } from "@/core/audits/audit";
import type { ReturnEvidence } from "@/core/checks/circumstances";
import type { InteractionPlan } from "@/core/engine/plan";
import type { Evidence } from "@/core/evidence/evidence";
import { MAX_STATE_LENGTH, namesIn, type SavedState } from "@/core/evidence/saved-state";
import { concat, framesIn, idle } from "@/core/input/gesture";
import { seededRandom } from "@/core/maths/random";
import { planOf } from "@/core/template/variables";
import type { CheckOptions } from "../contract";
import { runSteps } from "../engine/run-steps";
import { StepDriver } from "../engine/step-driver";
import type { StorageUse } from "../injected/api";
import { AssetStore } from "../page/asset-store";
import type { GamePage } from "../page/game-page";
import { randomPlay } from "../phases/free-play";
import type { Run } from "../run";
import { aroundPlay } from "../template/first-pass";
import { followRoute, withPage } from "./in-play";
import type { OtherChecks } from "./other-checks";

const PLAY_MS = 6000;

interface Visit {
  uses: StorageUse[];
  /** Each file's hash, as the page got it. */
  hashes: Map<string, string | null>;
  errors: string[];
}

/** Comes back in the same browser, with its storage, caches and service worker. */
async function comeBack(run: Run, page: GamePage, url: string, known: Evidence): Promise<Visit> {
  const { tab } = page;
  run.host.deadline.allow(run.limitsMs.load + run.limitsMs.discovery);
  await tab.answer(tab.page.goto("about:blank"));
  tab.line.gate.startAgain();
  tab.log.health.errors = [];
  await tab.answer(tab.page.goto(url), 2 * tab.host.hangMs);
  await followRoute(run, page, known.template ? null : known.session);
  await tab.traffic.end();
  return {
    uses: (await tab.callAll("storageUse")).filter((use) => use !== null),
    hashes: new Map(tab.host.assets.resources.map(({ url: file, sha256 }) => [file, sha256])),
    errors: tab.log.health.errors.map(({ message }) => message),
  };
}

/** A step that fails may be one that a carried save has made needless, so play is tried all the same. */
async function takeSteps(run: Run, page: GamePage, plan: InteractionPlan): Promise<void> {
  await followRoute(run, page);
  await runSteps(new StepDriver(page, run.epochMs), aroundPlay(plan)[0].steps, []);
  await page.tab.callAll("setTakingSteps", false);
  run.host.deadline.allow(run.limitsMs.load + run.limitsMs.discovery);
}

function lostKeys(onOld: Visit, onNew: Visit, oldUrl: string, newUrl: string): string[] {
  const saved = onOld.uses.flatMap((use) => namesIn(use.saved));
  const [readOld = [], readNew = []] = [onOld, onNew].map(({ uses }) => uses.flatMap(({ read }) => read));
  const dropped = saved.filter((name) => readOld.includes(name) && !readNew.includes(name));
  const seeksOthers = readNew.some((name) => !saved.includes(name) && !readOld.includes(name));
  const keepsSome = readNew.some((name) => saved.includes(name));
  const oldNumbers = oldUrl.match(/\d{3,}/g)?.filter((number) => !newUrl.includes(number)) ?? [];
  return dropped.filter(
    (name) => seeksOthers && (!keepsSome || oldNumbers.some((number) => name.includes(number))),
  );
}

function staleFiles({ hashes }: Visit, old: Evidence, now: Evidence): string[] {
  const oldHashes = new Map(old.resources.map(({ url, sha256 }) => [url, sha256]));
  return now.resources
    .filter(({ url, sha256 }) => sha256 && oldHashes.get(url) && oldHashes.get(url) !== sha256)
    .flatMap(({ url }) => (hashes.get(url) === oldHashes.get(url) ? [url] : []));
}

/**
 * For the `returning` condition: plays an earlier visit, and has the run's pages start from what it saved.
 * A game that cannot be played on a first visit gets none, and shows that fault.
 */
export async function prepareReturn(
  run: Run,
  evidence: Evidence,
  options: CheckOptions,
  others: OtherChecks,
): Promise<void> {
  if (run.circumstances?.condition !== "returning" || !evidence.probes) return;
  const { url, previousBuild, carried, egress, template, variables } = options;
  const now = await others.control();
  if (!now?.session?.search.proved) return;
  const asBefore = <T>(work: () => Promise<T>): Promise<T> => previousBuild?.whileServed(work) ?? work();
  const oldUrl = previousBuild?.url ?? url;
  const old = previousBuild ? await asBefore(() => others.of(oldUrl, "Checking the previous build")) : now;
  if (!old?.session?.search.proved) return;
  const { session } = old;

  run.journal.doing("Playing an earlier visit");
  const saved = (await carried?.read()) ?? undefined;
  const host = { ...run.host, url: oldUrl, saved, assets: new AssetStore(run.host.ownOrigin, egress) };
  const visit = async (page: GamePage): Promise<[SavedState, ReturnEvidence]> => {
    const onOld = await asBefore(async () => {
      await page.load();
      if (template) await takeSteps(run, page, planOf(template, variables));
      await followRoute(run, page, session);
      const controls = session.controls.map(({ gesture }) => gesture);
      await page.play(concat(randomPlay(controls, framesIn(PLAY_MS), seededRandom(run.seed)), idle(30)));
      // A game may save as it is left, so its storage is read as the next visit begins.
      return comeBack(run, page, oldUrl, old);
    });
    const origins = Object.fromEntries(onOld.uses.map((use) => [use.origin, use.saved]));
    const cookies = ((await page.tab.page.cookies?.()) ?? []).filter(({ expires }) => expires > 0);
    const found: ReturnEvidence = {
      upgraded: previousBuild !== undefined,
      saved: Object.values(origins).flatMap(namesIn).length + cookies.length,
      lostKeys: [],
      stale: { first: [], next: [] },
      errors: [],
      picture: null,
    };
    if (previousBuild) {
      const first = await comeBack(run, page, url, now);
      const usual = errorsOf(now).map(({ message }) => message);
      found.lostKeys = lostKeys(
        onOld,
        first,
        session.screen?.embeds[0] ?? oldUrl,
        now.session?.screen?.embeds[0] ?? url,
      );
      found.stale.first = staleFiles(first, old, now);
      found.errors = first.errors.filter(
        (message) => !usual.includes(message) && !onOld.errors.includes(message),
      );
      found.picture = run.journal.addFrame(await page.picture(), "Back after the update");
      // Most service workers give the old build once more, while they fetch the new.
      if (found.stale.first.length > 0)
        found.stale.next = staleFiles(await comeBack(run, page, url, now), old, now);
    }
    return [{ origins, cookies }, found];
  };
  const [state, found] = (await withPage({ ...run, host }, "real", visit, { watchesStorage: true })) ?? [];
  if (!state || JSON.stringify(state).length > MAX_STATE_LENGTH) return;
  evidence.probes.returning = found;
  run.host.saved = state;
  await carried?.write(state);
}
