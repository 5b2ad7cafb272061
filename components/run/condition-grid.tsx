import Link from "next/link";
import type { ReactNode } from "react";
import { VARIANTS } from "@/core/checks/variants";
import { DEVICES } from "@/core/evidence/report";
import type { Run } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { CONDITION_NAMES, NOT_IOS, NOT_SAFARI } from "../conditions/condition-names";
import { capitalise } from "../ui/format";
import { Section } from "../ui/section";
import { StatusBadge, statusOf } from "../ui/status";

type Cell = Run["grid"][number];

const UNMADE = {
  waiting: "After the plain visit",
  skipped: "Not checked: the plain visit did not pass",
  behind: "Not checked: an earlier run was still waiting for this browser",
};

export function ConditionGrid({ run: { id, grid } }: { run: Run }): ReactNode {
  if (grid.length === 0) return null;
  const devices = DEVICES.filter((device) => grid.some((cell) => cell.device === device));
  const rows = [null, ...VARIANTS].filter((condition) => grid.some((cell) => cell.condition === condition));
  return (
    <Section
      title="Who can play"
      lead={`Each is a run with a verdict of its own. ${devices.includes("mobile") ? NOT_IOS : ""} ${rows.includes("webkit") ? NOT_SAFARI : ""}`}
    >
      <div className="card overflow-hidden">
        <table className="w-full table-fixed text-left [&_td]:p-3 [&_th]:p-3">
          <thead className="text-muted text-xs">
            <tr>
              <th scope="col" className="w-28 font-medium sm:w-48">
                Condition
              </th>
              {devices.map((device) => (
                <th key={device} scope="col" className="font-medium">
                  {capitalise(device)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((condition) => (
              <tr key={condition ?? "plain"} className="border-t align-top">
                <th scope="row" className="font-medium">
                  {condition ? CONDITION_NAMES[condition] : "Plain visit"}
                </th>
                {devices.map((device) => (
                  <td key={device}>
                    <Outcome
                      run={grid.find((cell) => cell.device === device && cell.condition === condition)?.run}
                      shownId={id}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

function Outcome({ run, shownId }: { run: Cell["run"] | undefined; shownId: string }): ReactNode {
  const workspace = useWorkspace();
  if (typeof run !== "object")
    return <span className="text-muted text-xs">{run ? UNMADE[run] : "Not checked"}</span>;
  const isShown = run.id === shownId;
  return (
    <Link
      href={`/${workspace}/runs/${run.id}`}
      prefetch={false}
      aria-current={isShown ? "page" : undefined}
      className="block space-y-1"
    >
      <span className="flex flex-wrap items-center gap-x-2">
        <StatusBadge status={statusOf(run)} />
        <span className={isShown ? "text-muted text-xs" : "link text-xs"}>
          {isShown ? "This run" : "Open"}
        </span>
      </span>
      {run.verdict !== "playable" && (
        <span className="wrap-anywhere line-clamp-3 text-muted text-xs max-sm:hidden">{run.summary}</span>
      )}
    </Link>
  );
}
