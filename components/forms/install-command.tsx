import type { ReactNode } from "react";
import { useHydrated } from "../ui/use-hydrated";
import { CopyField } from "./copy-field";

/** Goes with every command that a page shows. */
export function InstallCommand(): ReactNode {
  const origin = useHydrated() ? location.origin : "";
  return (
    <CopyField
      label="Install the command, once"
      hint="It comes from this server, and needs Node.js 20.19 or later."
      value={`npm install --global ${origin}/api/cli.tgz`}
    />
  );
}
