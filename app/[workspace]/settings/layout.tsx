import type { ReactNode } from "react";
import { SettingsTabs } from "@/components/settings/settings-tabs";
import { PageHeader } from "@/components/ui/page-header";

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <div className="space-y-3">
        <PageHeader title="Settings" />
        <SettingsTabs />
      </div>
      {children}
    </>
  );
}
