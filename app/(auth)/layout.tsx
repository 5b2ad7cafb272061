import type { ReactNode } from "react";
import { TwinDiagram } from "@/components/account/twin-diagram";
import { Logo } from "@/components/shell/logo";

export default function AuthLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="grid min-h-dvh lg:grid-cols-2">
      <main className="flex items-center justify-center bg-card px-6 py-12">
        <div className="w-full max-w-sm space-y-8">
          <Logo />
          {children}
        </div>
      </main>
      <aside className="dotted hidden items-center justify-center bg-screen p-12 text-white lg:flex">
        <TwinDiagram />
      </aside>
    </div>
  );
}
