import clsx from "clsx";
import {
  Activity,
  Bandage,
  Bell,
  CalendarClock,
  ChartLine,
  Gamepad2,
  Inbox,
  Library,
  ListChecks,
  PackageOpen,
  Server,
  Settings,
  Siren,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useWorkspace } from "../api/use-workspace";

const PLACES = [
  { path: "", label: "Games", icon: Gamepad2 },
  { path: "/dashboard", label: "Dashboard", icon: ChartLine },
  { path: "/runs", label: "Runs", icon: Activity },
  { path: "/incidents", label: "Incidents", icon: Siren },
  { path: "/changes", label: "Changes", icon: Inbox },
  { path: "/submissions", label: "Submissions", icon: PackageOpen },
  { path: "/schedules", label: "Schedules", icon: CalendarClock },
  { path: "/templates", label: "Templates", icon: ListChecks },
  { path: "/patches", label: "Patches", icon: Bandage },
  { path: "/alerts", label: "Alerts", icon: Bell },
  { path: "/catalogue", label: "Catalogue", icon: Library },
  { path: "/pool", label: "Pool", icon: Server },
  { path: "/settings", label: "Settings", icon: Settings },
];

const WITHIN_PROJECTS = ["", "/runs", "/incidents", "/changes", "/catalogue"];

/** Pages that have no link of their own, and the place that they belong to. */
const PARENTS: Record<string, string> = { "/": "", "/games": "", "/projects": "/catalogue" };

export function NavLinks({ isLimited, onNavigate }: { isLimited: boolean; onNavigate(): void }): ReactNode {
  const workspace = useWorkspace();
  const section = `/${usePathname().split("/")[2] ?? ""}`;
  const current = PARENTS[section] ?? section;
  return (
    <nav aria-label="Workspace" className="grid flex-1 grid-cols-2 content-start gap-1 lg:grid-cols-1">
      {PLACES.filter(({ path }) => !isLimited || WITHIN_PROJECTS.includes(path)).map(
        ({ path, label, icon: Icon }) => (
          <Link
            key={path}
            href={`/${workspace}${path}`}
            onClick={onNavigate}
            aria-current={path === current ? "page" : undefined}
            className={clsx(
              "flex h-10 items-center gap-2.5 rounded-lg px-3 font-medium lg:h-9",
              path === current ? "bg-accent-soft text-accent" : "text-muted hover:bg-sunken hover:text-ink",
            )}
          >
            <Icon className="size-4" />
            {label}
          </Link>
        ),
      )}
    </nav>
  );
}
