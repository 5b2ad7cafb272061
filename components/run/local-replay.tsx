import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { downloadName } from "@/core/reporting/download";
import type { Run } from "../api/trpc";
import { CopyField } from "../forms/copy-field";
import { buttonClass } from "../ui/button-class";
import { Section } from "../ui/section";

export function LocalReplay({ run }: { run: Run }): ReactNode {
  // Neither of these can be replayed anywhere.
  if (!run.report || run.withoutPictures || run.condition === "returning") return null;
  const hint = run.buildId
    ? "The download holds no build. Put the path of yours in place of BUILD: a folder, a page or a zip."
    : "Add --target with a folder, a zip or an address, to play the same inputs on a build with your fix.";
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
        <CopyField
          label="Then run"
          hint={hint}
          value={`playproof replay ${downloadName(run.id)} --headed${run.buildId ? " --target BUILD" : ""}`}
        />
      </div>
    </Section>
  );
}
