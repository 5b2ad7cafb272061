"use client";

import clsx from "clsx";
import { LogOut, Menu, X } from "lucide-react";
import Link from "next/link";
import { signOut } from "next-auth/react";
import { type ReactNode, useState } from "react";
import type { Role } from "@/core/roles";
import { RoleContext } from "../api/use-role";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { Logo } from "./logo";
import { NavLinks } from "./nav-links";
import { ThemeButton } from "./theme-button";

async function leave(): Promise<void> {
  await signOut({ redirect: false });
  // A full load, so that nothing of this account stays in memory.
  location.assign("/sign-in");
}

interface Props {
  workspaceName: string;
  email: string;
  memberRole: Role;
  children: ReactNode;
}

export function AppShell({ workspaceName, email, memberRole, children }: Props): ReactNode {
  const workspace = useWorkspace();
  const [menuOpen, setMenuOpen] = useState(false);
  return (
    <div className="min-h-dvh lg:pl-56">
      <header className="flex flex-col gap-4 border-b bg-card px-3 py-2 lg:fixed lg:inset-y-0 lg:left-0 lg:w-56 lg:overflow-y-auto lg:border-r lg:border-b-0 lg:py-4">
        <a href="#content" className="link sr-only focus:not-sr-only">
          Skip to the content
        </a>
        <div className="flex items-center justify-between">
          <Link href={`/${workspace}`} className="flex rounded-lg px-1.5">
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
          <div className="rounded-lg border bg-page px-3 py-2">
            <p className="text-muted text-xs">Workspace</p>
            <p className="truncate font-medium">{workspaceName}</p>
          </div>
          <NavLinks onNavigate={() => setMenuOpen(false)} />
          <div className="flex min-w-0 items-center border-t pt-3">
            <p title={email} className="flex-1 truncate pl-1.5 text-muted text-xs">
              {email}
            </p>
            <ThemeButton />
            <Button variant="quiet" icon={LogOut} aria-label="Sign out" title="Sign out" onClick={leave} />
          </div>
        </div>
      </header>
      <main id="content" className="mx-auto max-w-6xl space-y-8 px-4 py-6 sm:px-8 sm:py-8">
        <RoleContext value={memberRole}>{children}</RoleContext>
      </main>
    </div>
  );
}
