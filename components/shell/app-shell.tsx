"use client";

import clsx from "clsx";
import { LogOut, Menu, X } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { endSession } from "../account/session";
import type { Outputs } from "../api/trpc";
import { StandingContext } from "../api/use-standing";
import { Button } from "../ui/button";
import { DiskWarning } from "./disk-warning";
import { Logo } from "./logo";
import { NavLinks } from "./nav-links";
import { ThemeButton } from "./theme-button";
import { WorkspaceSwitcher } from "./workspace-switcher";

interface Props {
  account: Outputs["account"]["me"];
  workspace: Outputs["account"]["me"]["workspaces"][number];
  children: ReactNode;
}

export function AppShell({ account, workspace, children }: Props): ReactNode {
  const [menuOpen, setMenuOpen] = useState(false);
  return (
    <div className="min-h-dvh lg:pl-56">
      <header className="flex flex-col gap-4 border-b bg-card px-3 py-2 lg:fixed lg:inset-y-0 lg:left-0 lg:w-56 lg:overflow-y-auto lg:border-r lg:border-b-0 lg:py-4">
        <a href="#content" className="link sr-only focus:not-sr-only">
          Skip to the content
        </a>
        <div className="flex items-center justify-between">
          <Link href={`/${workspace.slug}`} className="flex rounded-lg px-1.5">
            <Logo />
          </Link>
          <div className="lg:hidden">
            <Button
              variant="quiet"
              icon={menuOpen ? X : Menu}
              aria-expanded={menuOpen}
              aria-controls="menu"
              onClick={() => setMenuOpen(!menuOpen)}
            >
              Menu
            </Button>
          </div>
        </div>
        <div id="menu" className={clsx("flex-1 flex-col gap-4 lg:flex", menuOpen ? "flex" : "hidden")}>
          <WorkspaceSwitcher current={workspace} all={account.workspaces} />
          <NavLinks isLimited={workspace.projectIds !== null} onNavigate={() => setMenuOpen(false)} />
          <div className="flex min-w-0 items-center border-t pt-3">
            <Link
              href="/account"
              title="Your account"
              className="flex-1 truncate rounded-lg py-2 pl-1.5 text-muted text-xs hover:text-ink hover:underline"
            >
              {account.email}
            </Link>
            <ThemeButton />
            <Button
              variant="quiet"
              icon={LogOut}
              aria-label="Sign out"
              title="Sign out"
              onClick={() => endSession()}
            />
          </div>
        </div>
      </header>
      <main id="content" className="mx-auto max-w-6xl space-y-8 px-4 py-6 sm:px-8 sm:py-8">
        <StandingContext value={workspace}>
          <DiskWarning />
          {children}
        </StandingContext>
      </main>
    </div>
  );
}
