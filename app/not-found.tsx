import { SearchX } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button-class";
import { WholePageNotice } from "@/components/ui/whole-page-notice";

export default function NotFound(): ReactNode {
  return (
    <WholePageNotice
      icon={SearchX}
      title="There is nothing here"
      text="It was deleted, or it belongs to a workspace that you are not in."
    >
      <Link href="/" className={buttonClass("primary")}>
        Go to your games
      </Link>
    </WholePageNotice>
  );
}
