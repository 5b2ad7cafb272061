import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { downloadName } from "@/core/reporting/download";
import type { Run } from "../api/trpc";
import { CopyField } from "../forms/copy-field";
import { InstallCommand } from "../forms/install-command";
import { buttonClass } from "../ui/button-class";
import { Section } from "../ui/section";

export function LocalReplay({ run }: { run: Run }): ReactNode {
  // Neither of these can be replayed anywhere.
  if (!run.report || run.withoutPictures || run.condition === "returning") return null;
  const lacksBuild = run.buildId !== null && !run.hasBuild;
  return (
    <Section
      title="Replay on your machine"
      lead="This run's inputs, played in a window at the game's own pace."
    >
      <div className="card space-y-3 p-4">
        <a href={`${run.evidenceUrl}.zip`} download className={buttonClass()}>
          <Download className="size-4" />
          Download the run
        </a>
        {lacksBuild ? (
          <p className="text-muted">
            This run's build is no longer kept, so its replay needs your own copy as its target.
          </p>
        ) : (
          <>
            <InstallCommand />
            <CopyField
              label="Then run"
              hint="Run it in the folder that holds the download. Add --target with a folder, a zip or an address, to play the same inputs on a build with your fix."
              value={`playproof replay ${downloadName(run.id)} --headed`}
            />
          </>
        )}
      </div>
    </Section>
  );
}
