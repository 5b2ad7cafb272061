"use client";

import clsx from "clsx";
import { Activity, Folder, Gamepad2, LogOut } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { signOut } from "next-auth/react";
import type { ReactNode } from "react";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { Logo } from "./logo";
import { ThemeButton } from "./theme-button";

const PLACES = [
  { section: "games", path: "", label: "Games", icon: Gamepad2 },
  { section: "runs", path: "/runs", label: "Runs", icon: Activity },
  { section: "projects", path: "/projects", label: "Projects", icon: Folder },
];

async function leave(): Promise<void> {
  await signOut({ redirect: false });
  // A full load, so that nothing of this account stays in memory.
  location.assign("/sign-in");
}

interface Props {
  workspaceName: string;
  email: string;
  children: ReactNode;
}

export function AppShell({ workspaceName, email, children }: Props): ReactNode {
  const workspace = useWorkspace();
  const current = usePathname().split("/")[2] ?? "games";
  return (
    <div className="min-h-dvh lg:pl-56">
      <header className="grid grid-cols-[1fr_auto] items-center gap-y-2 border-b bg-card px-3 py-2 lg:fixed lg:inset-y-0 lg:left-0 lg:flex lg:w-56 lg:flex-col lg:items-stretch lg:gap-y-4 lg:border-r lg:border-b-0 lg:py-4">
        <a href="#content" className="link sr-only focus:not-sr-only focus:col-span-2">
          Skip to the content
        </a>
        <Link href={`/${workspace}`} className="flex justify-self-start rounded-lg px-1.5">
          <Logo />
        </Link>
        <div className="hidden rounded-lg border bg-page px-3 py-2 lg:block">
          <p className="text-muted text-xs">Workspace</p>
          <p className="truncate font-medium">{workspaceName}</p>
        </div>
        <nav aria-label="Workspace" className="col-span-2 row-start-2 flex gap-1 lg:flex-1 lg:flex-col">
          {PLACES.map(({ section, path, label, icon: Icon }) => (
            <Link
              key={section}
              href={`/${workspace}${path}`}
              aria-current={section === current ? "page" : undefined}
              className={clsx(
                "flex h-9 items-center gap-2.5 rounded-lg px-3 font-medium",
                section === current
                  ? "bg-accent-soft text-accent"
                  : "text-muted hover:bg-sunken hover:text-ink",
              )}
            >
              <Icon className="size-4" />
              {label}
            </Link>
          ))}
        </nav>
        <div className="flex min-w-0 items-center lg:border-t lg:pt-3">
          <p title={email} className="hidden flex-1 truncate pl-1.5 text-muted text-xs lg:block">
            {email}
          </p>
          <ThemeButton />
          <Button variant="quiet" icon={LogOut} aria-label="Sign out" title="Sign out" onClick={leave} />
        </div>
      </header>
      <main id="content" className="mx-auto max-w-6xl space-y-8 px-4 py-6 sm:px-8 sm:py-8">
        {children}
      </main>
    </div>
  );
}
