import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SignUpForm } from "@/components/account/sign-up-form";

export const metadata: Metadata = { title: "Create an account" };

export default function SignUpPage(): ReactNode {
  return <SignUpForm />;
}
