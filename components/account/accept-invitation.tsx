"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTRPC } from "../api/trpc";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { endSession } from "./session";

export function AcceptInvitation({ token, email }: { token: string; email: string }): ReactNode {
  const accept = useMutation(
    useTRPC().invitations.accept.mutationOptions({ onSuccess: ({ slug }) => location.assign(`/${slug}`) }),
  );
  return (
    <div className="space-y-3">
      <p className="wrap-anywhere">You are signed in as {email}.</p>
      <ErrorNote error={accept.error} />
      <Button
        variant="primary"
        className="w-full"
        busy={accept.isPending || accept.isSuccess}
        onClick={() => accept.mutate({ token })}
      >
        Join workspace
      </Button>
      <Button className="w-full" onClick={() => endSession(`/invite/${token}`)}>
        Use another account
      </Button>
    </div>
  );
}
