"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { isAtLeast } from "@/core/workspace/roles";
import { useRole } from "../api/use-role";
import { useWorkspace } from "../api/use-workspace";
import { tabClass } from "../ui/tabs";

const TABS = [
  { path: "", label: "Team", needs: "viewer" },
  { path: "/healing", label: "Healing", needs: "viewer" },
  { path: "/portals", label: "Portals", needs: "viewer" },
  { path: "/model", label: "Model", needs: "admin" },
  { path: "/keys", label: "API keys", needs: "admin" },
  { path: "/links", label: "Shared", needs: "member" },
  { path: "/data", label: "Data", needs: "admin" },
  { path: "/audit", label: "Audit log", needs: "admin" },
] as const;

export function SettingsTabs(): ReactNode {
  const role = useRole();
  const base = `/${useWorkspace()}/settings`;
  const here = usePathname();
  return (
    <nav aria-label="Settings" className="flex flex-wrap border-b">
      {TABS.filter(({ needs }) => isAtLeast(role, needs)).map(({ path, label }) => (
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
