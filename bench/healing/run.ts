import { join } from "node:path";
import pLimit from "p-limit";
import { buildGallery } from "@/bench/forms/build-gallery";
import { withBrowser } from "@/bench/games/agent-runner";
import { type Game, loadCorpus } from "@/bench/games/corpus";
import type { Case } from "./cases";
import { outcomeOf } from "./figures";
import { appendResult } from "./results";
import { withStage } from "./stage";
import type { Subject } from "./subject";
import { type TrialSettings, Trials } from "./trial";

export interface RunFlags extends Omit<TrialSettings, "cache"> {
  concurrency: number;
}

type Files = Pick<Game, "folder" | "entry">;

/** The files of each subject's page. A game that the folder lacks is left out. */
async function pagesOf(subjects: Subject[], folder: string): Promise<[Subject, Files][]> {
  const games = loadCorpus(folder);
  const libraries = [...new Set(subjects.flatMap(({ page }) => ("library" in page ? page.library : [])))];
  const gallery = libraries.length > 0 ? await buildGallery(libraries) : "";
  return subjects.flatMap((subject): [Subject, Files][] => {
    const { page } = subject;
    const files =
      "game" in page
        ? games.find(({ id }) => id === page.game)
        : { folder: gallery, entry: `${page.library}.html` };
    if (!files) console.error(`skipped ${subject.id}: its game is not in ${folder}`);
    return files ? [[subject, files]] : [];
  });
}

export async function runCases(cases: Case[], folder: string, flags: RunFlags): Promise<void> {
  const pages = await pagesOf([...new Set(cases.map(({ subject }) => subject))], folder);
  const settings = { ...flags, cache: join(folder, ".verified", "healing") };
  let done = 0;
  await withBrowser((browser) =>
    pLimit(flags.concurrency).map(pages, ([subject, files]) =>
      withStage(browser, subject, files, async (stage) => {
        const trials = new Trials(stage, settings);
        for (const one of cases.filter((other) => other.subject === subject)) {
          const result = await trials.run(one);
          appendResult(flags.out, result);
          const outcome = "dropped" in result ? `dropped. ${result.dropped}` : outcomeOf(result);
          console.error(`${++done}/${cases.length} ${one.name}: ${outcome}`);
        }
      }),
    ),
  );
}
