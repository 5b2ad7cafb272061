"use client";

import { LogOut } from "lucide-react";
import type { ReactNode } from "react";
import type { Outputs } from "../api/trpc";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { PageHeader } from "../ui/page-header";
import { endSession } from "./session";
import { SignInMethods } from "./sign-in-methods";
import { WorkspaceList } from "./workspace-list";

interface Props {
  account: Outputs["account"]["me"];
  methods: Outputs["account"]["methods"];
  /** Why a provider could not be connected. */
  failure: string | undefined;
}

export function AccountScreen({ account, methods, failure }: Props): ReactNode {
  return (
    <>
      <PageHeader title="Your account" lead={<span className="wrap-anywhere">{account.email}</span>}>
        <Button icon={LogOut} onClick={() => endSession()}>
          Sign out
        </Button>
      </PageHeader>
      <ErrorNote error={failure} />
      <WorkspaceList workspaces={account.workspaces} />
      <SignInMethods initial={methods} />
    </>
  );
}
