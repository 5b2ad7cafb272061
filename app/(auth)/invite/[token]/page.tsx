import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/page-props";
import { AcceptInvitation } from "@/components/account/accept-invitation";
import { DeadEnd } from "@/components/account/dead-end";
import { SignUpForm } from "@/components/account/sign-up-form";
import { PageHeader } from "@/components/ui/page-header";
import { currentAccount, loadPage } from "@/server/api/page-api";

export const metadata: Metadata = { title: "Invitation", robots: { index: false } };

export default async function InvitationPage({ params }: RouteProps<"token">): Promise<ReactNode> {
  const { token } = await params;
  const [offer, options] = await loadPage((api) =>
    Promise.all([api.invitations.describe({ token }), api.account.options()]),
  );
  if (!offer)
    return (
      <DeadEnd title="This invitation has ended">
        It has expired, or has been used or withdrawn. Ask for a new one.
      </DeadEnd>
    );
  const account = await currentAccount();
  return (
    <div className="space-y-5">
      <PageHeader
        title={`Join ${offer.workspaceName}`}
        lead={`You are invited with the ${offer.role} role.`}
      />
      {account ? (
        <AcceptInvitation token={token} email={account.email} />
      ) : (
        <SignUpForm options={options} invitation={{ token, email: offer.email }} />
      )}
    </div>
  );
}
