import { type ComponentProps, type ReactNode, useState } from "react";
import { plural } from "@/core/text/text";
import type { Outputs } from "../api/trpc";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { formatTarget } from "../ui/format";
import { Pager } from "../ui/pager";
import { Pill, type Tone } from "../ui/pill";
import { Section } from "../ui/section";
import { TagList } from "../ui/tag-list";

type Plan = Outputs["catalogue"]["previewImport"];
type Row = Plan["rows"][number];

const PAGE_SIZE = 50;
/** In the order in which they are listed: what needs attention comes first. */
const ACTIONS: Record<Row["action"], { label: string; tone: Tone }> = {
  error: { label: "Error", tone: "bad" },
  repeat: { label: "Repeated", tone: "warn" },
  skipped: { label: "Skipped", tone: "warn" },
  update: { label: "Changed", tone: "accent" },
  add: { label: "New", tone: "good" },
  unchanged: { label: "Unchanged", tone: "plain" },
};
const ORDER = Object.keys(ACTIONS) as Row["action"][];

interface Props {
  plan: Plan;
  saving: { isPending: boolean; error: ComponentProps<typeof ErrorNote>["error"] };
  onImport(): void;
}

export function ImportPreview({ plan, saving, onImport }: Props): ReactNode {
  const [page, setPage] = useState(1);
  const { counts, newProjects, ownColumns, ignoredColumns } = plan;
  const rows = ORDER.flatMap((action) => plan.rows.filter((row) => row.action === action));
  const changes = counts.add + counts.update;
  const notes = [
    counts.error > 0 && "Rows with errors are left out. You can put them right and import the list again.",
    newProjects.length > 0 &&
      `New projects: ${newProjects.slice(0, 10).join(", ")}${newProjects.length > 10 ? " and more" : ""}.`,
    ownColumns.length > 0 && `Kept as your own columns: ${ownColumns.join(", ")}.`,
    ignoredColumns.length > 0 && `Columns not used: ${ignoredColumns.slice(0, 20).join(", ")}.`,
  ];
  return (
    <Section title="Preview" lead={<span className="wrap-anywhere">{notes.filter(Boolean).join(" ")}</span>}>
      <div className="flex flex-wrap items-center gap-2">
        {ORDER.filter((action) => counts[action] > 0).map((action) => (
          <Pill key={action} tone={ACTIONS[action].tone}>
            {ACTIONS[action].label}: {counts[action]}
          </Pill>
        ))}
        <span className="flex-1" />
        {changes > 0 ? (
          <Button variant="primary" busy={saving.isPending} onClick={onImport}>
            Import {plural(changes, "game")}
          </Button>
        ) : (
          <p className="text-muted">There is nothing to import.</p>
        )}
      </div>
      <ErrorNote error={saving.error} />
      <ul className="card divide-y">
        {rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((row, index) => (
          <li
            // biome-ignore lint/suspicious/noArrayIndexKey: one line can hold several addresses, and rows keep no state.
            key={index}
            className="grid grid-cols-[4rem_1fr] items-center gap-x-3 gap-y-1.5 px-4 py-2.5 md:grid-cols-[4rem_6rem_1fr_16rem]"
          >
            <span className="text-muted text-xs tabular-nums">Line {row.line}</span>
            <span className="flex">
              <Pill tone={ACTIONS[row.action].tone}>{ACTIONS[row.action].label}</Pill>
            </span>
            <div className="min-w-0 max-md:col-span-2">
              <p className="wrap-anywhere font-medium">{"game" in row ? row.game.name : row.reason}</p>
              <p className="truncate text-muted text-xs">
                {"game" in row ? formatTarget(row.game.target) : row.text}
              </p>
            </div>
            {"game" in row && (
              <div className="min-w-0 space-y-1 max-md:col-span-2">
                <p className="truncate text-muted text-xs">
                  {row.game.project} · {row.game.devices.join(", ")}
                </p>
                <TagList tags={row.game.tags} />
              </div>
            )}
          </li>
        ))}
      </ul>
      <Pager page={page} pageSize={PAGE_SIZE} total={rows.length} noun="row" onPage={setPage} />
    </Section>
  );
}
