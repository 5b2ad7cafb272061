import { useMutation } from "@tanstack/react-query";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Delivery } from "../api/monitoring";
import { useTRPC } from "../api/trpc";
import { useCan } from "../api/use-standing";
import { useWorkspace } from "../api/use-workspace";
import { Button } from "../ui/button";
import { ErrorNote } from "../ui/error-note";
import { Pill, type Tone } from "../ui/pill";
import { TimeAgo } from "../ui/time-ago";

const STATES: Record<Delivery["status"], [string, Tone]> = {
  pending: ["Waiting", "accent"],
  sent: ["Sent", "good"],
  digested: ["In a digest", "good"],
  failed: ["Failed", "bad"],
};

export function DeliveryRow({ delivery, linked }: { delivery: Delivery; linked?: boolean }): ReactNode {
  const workspace = useWorkspace();
  const resend = useMutation(useTRPC().channels.resend.mutationOptions());
  const { status, title, attempts, path } = delivery;
  const isTest = delivery.event === "test";
  const canResend = useCan("alerts:write") && status === "failed" && !isTest && !delivery.isOvertaken;
  const [state, tone] = STATES[status];
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3">
      <span className="flex w-22">
        <Pill tone={tone}>{state}</Pill>
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 basis-48">
        {linked && !isTest ? (
          <Link href={`/${workspace}${path}`} prefetch={false} className="font-medium hover:underline">
            {title}
          </Link>
        ) : (
          <p className="font-medium">{title}</p>
        )}
        <p className="text-muted text-xs">
          To {delivery.channelName}
          {attempts > 1 && ` · ${attempts} tries`} ·{" "}
          <TimeAgo time={delivery.attemptedAt ?? delivery.createdAt} />
        </p>
        {delivery.error && <p className="text-bad text-xs">{delivery.error}</p>}
        <ErrorNote error={resend.error} />
      </div>
      {canResend && (
        <Button busy={resend.isPending} onClick={() => resend.mutate({ workspace, deliveryId: delivery.id })}>
          Send again
        </Button>
      )}
    </li>
  );
}
