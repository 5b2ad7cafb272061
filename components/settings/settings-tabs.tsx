"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { may } from "@/core/workspace/permissions";
import { useStanding } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { tabClass } from "../ui/tabs";

const TABS = [
  { path: "", label: "Team", needs: "members:read" },
  { path: "/healing", label: "Healing", needs: "healing:read" },
  { path: "/portals", label: "Portals", needs: "workspace:read" },
  { path: "/model", label: "Model", needs: "model:write" },
  { path: "/keys", label: "API keys", needs: "keys:write" },
  { path: "/links", label: "Shared", needs: "runs:write" },
  { path: "/data", label: "Data", needs: "workspace:write" },
  { path: "/audit", label: "Audit log", needs: "audit:read" },
] as const;

export function SettingsTabs(): ReactNode {
  const standing = useStanding();
  const base = `/${useWorkspace()}/settings`;
  const here = usePathname();
  return (
    <nav aria-label="Settings" className="flex flex-wrap border-b">
      {TABS.filter(({ needs }) => may(standing, needs)).map(({ path, label }) => (
        <Link
          key={path}
          href={base + path}
          aria-current={here === base + path ? "page" : undefined}
          className={tabClass(here === base + path)}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
