import { type ReactNode, useState } from "react";
import { COUNT_NAMES, COUNTS, FIGURE_NAMES, FIGURES } from "@/core/gate/budgets";
import { type Game, useTRPCClient } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CheckboxField, TextField } from "../forms/fields";
import { Form } from "../forms/form";
import { SaveRow } from "../forms/save-row";
import { useEditForm } from "../forms/use-edit-form";
import { hasAddress } from "../games/target-link";
import { ErrorNote } from "../ui/error-note";
import { Section } from "../ui/section";
import { gateDraftOf, gateOf } from "./gate-draft";

const TITLES: Record<string, { title: string }> = {
  ...FIGURES,
  ...COUNTS,
  fail_on: { title: "Also fail on" },
};
const EXAMPLES = {
  bytes: "5 MB",
  build_bytes: "50 MB",
  time_to_play: "5 s",
  frame_cost: "8 ms",
  memory: "300 MB",
};

export function GateForm({ game }: { game: Game }): ReactNode {
  const workspace = useWorkspace();
  const { games } = useTRPCClient();
  const [fault, setFault] = useState<ReturnType<typeof gateOf>["fault"]>();
  const { form, draft, edit, bind, save, saving } = useEditForm({
    stored: { mainBranch: game.mainBranch, gate: game.gate },
    draftOf: ({ mainBranch, gate }) => ({ mainBranch: mainBranch ?? "", ...gateDraftOf(gate) }),
    settingsOf: ({ mainBranch, ...typed }) => ({
      mainBranch: mainBranch.trim() || null,
      gate: gateOf(typed).gate,
    }),
    send: ({ changes, seen }) => games.update.mutate({ workspace, gameId: game.id, settings: changes, seen }),
  });

  async function submit(typed: typeof draft): Promise<void> {
    const { mainBranch: _branch, ...rest } = typed;
    const found = gateOf(rest).fault;
    setFault(found);
    if (!found) await save(typed);
  }

  return (
    <Section
      title="Gate"
      lead="A check that misses one of these fails its pipeline. The game's status stays with its verdict. A file named playproof.gate.yaml beside the build goes before them."
    >
      <Form form={form} onSubmit={submit} className="card space-y-5 p-5">
        <div className="grid gap-4 sm:grid-cols-2">
          {!hasAddress(game.target) && (
            <TextField
              label="Main branch"
              hint="Leave it empty for the repository's default branch."
              {...bind("mainBranch")}
            />
          )}
          <TextField
            label="Also fail on"
            hint="Codes of findings, or degraded, with commas: degraded, new-error."
            {...bind("fail_on")}
          />
        </div>
        <div className="grid gap-4 sm:grid-cols-2 lg:grid-cols-4">
          {FIGURE_NAMES.map((name) => (
            <TextField
              key={name}
              label={FIGURES[name].title}
              hint={`Such as ${EXAMPLES[name]}, or +10% over the baseline.`}
              placeholder="No limit"
              {...bind(name)}
            />
          ))}
          {COUNT_NAMES.map((name) => (
            <TextField
              key={name}
              label={COUNTS[name].title}
              hint="The most that may be, such as 0."
              placeholder="No limit"
              inputMode="numeric"
              {...bind(name)}
            />
          ))}
        </div>
        <CheckboxField
          label="A changed picture waits for approval"
          hint="A candidate that looks different from the baseline passes once a member has approved it on the run's page."
          checked={draft.approve_pictures}
          onChange={({ target }) => edit({ approve_pictures: target.checked })}
        />
        <ErrorNote error={fault && `${TITLES[fault.name]?.title}: ${fault.message}.`} />
        <SaveRow label="Save gate" saving={saving} />
      </Form>
    </Section>
  );
}
