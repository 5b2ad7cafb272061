"use client";

import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { Logo } from "./logo";
import { ThemeButton } from "./theme-button";

/** The frame of a page that is outside any workspace. */
export function PlainShell({ wide, children }: { wide?: boolean; children: ReactNode }): ReactNode {
  const column = clsx("mx-auto px-4 sm:px-8", wide ? "max-w-6xl" : "max-w-3xl");
  return (
    <>
      <header className="border-b bg-card">
        <div className={clsx(column, "flex items-center justify-between py-2")}>
          <Link href="/" prefetch={false} className="flex rounded-lg">
            <Logo />
          </Link>
          <ThemeButton />
        </div>
      </header>
      <main className={clsx(column, "space-y-8 py-6 sm:py-8")}>{children}</main>
    </>
  );
}
