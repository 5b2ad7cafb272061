import { KeyRound } from "lucide-react";
import { signIn } from "next-auth/react";
import { type ReactNode, useState } from "react";
import type { Outputs } from "../api/trpc";
import { Button } from "../ui/button";
import { ErrorNote, NO_ANSWER } from "../ui/error-note";

export type SignInOptions = Outputs["account"]["options"];

export function ProviderButtons({
  options,
  destination,
}: {
  options: SignInOptions;
  destination: string;
}): ReactNode {
  const [error, setError] = useState<string>();
  if (options.providers.length === 0) return null;
  return (
    <div className="space-y-2">
      {options.providers.map(({ id, name }) => (
        <Button
          key={id}
          icon={KeyRound}
          className="w-full"
          onClick={() => signIn(id, { redirectTo: destination }).catch(() => setError(NO_ANSWER))}
        >
          Continue with {name}
        </Button>
      ))}
      <ErrorNote error={error} />
      <p className="flex items-center gap-3 pt-3 text-muted text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        or with a password
      </p>
    </div>
  );
}
