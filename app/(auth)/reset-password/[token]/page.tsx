import type { Metadata } from "next";
import type { ReactNode } from "react";
import type { RouteProps } from "@/app/page-props";
import { ResetPasswordForm } from "@/components/account/reset-password-form";

export const metadata: Metadata = { title: "New password", robots: { index: false } };

export default async function NewPasswordPage({ params }: RouteProps<"token">): Promise<ReactNode> {
  return <ResetPasswordForm token={(await params).token} />;
}
