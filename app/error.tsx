"use client";

import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { WholePageNotice } from "@/components/ui/whole-page-notice";

export default function PageError(): ReactNode {
  return (
    <WholePageNotice
      icon={TriangleAlert}
      title="This page could not be shown"
      text="Your games and runs are safe. If it happens again, the server's log has the details."
    >
      <Button variant="primary" onClick={() => location.reload()}>
        Try again
      </Button>
    </WholePageNotice>
  );
}
