import { useMutation } from "@tanstack/react-query";
import { Bug, Gamepad2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTRPC } from "../api/trpc";
import { useOpenRun } from "../api/use-open-run";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";

const SAMPLES = [
  { sample: "working", icon: Gamepad2 },
  { sample: "broken", icon: Bug },
] as const;

export function SampleButtons({ quiet }: { quiet?: boolean }): ReactNode {
  const workspace = useWorkspace();
  const { opening, openRun } = useOpenRun();
  const check = useMutation(useTRPC().games.checkSample.mutationOptions({ onSuccess: openRun }));
  return (
    <div className="space-y-2">
      <div className="flex flex-wrap justify-center gap-2">
        {SAMPLES.map(({ sample, icon }) => (
          <Button
            key={sample}
            variant={quiet ? "quiet" : "secondary"}
            icon={icon}
            busy={(check.isPending || opening) && check.variables?.sample === sample}
            onClick={() => check.mutate({ workspace, sample })}
          >
            Try a {sample} sample
          </Button>
        ))}
      </div>
      <ErrorNote error={check.error} />
    </div>
  );
}
