import { Check, Copy } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../ui/button";
import { Field } from "./field";

export function CopyField({
  label,
  hint,
  value,
}: {
  label: string;
  hint?: string;
  value: string;
}): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy(): Promise<void> {
    input.current?.select();
    // The clipboard is missing on plain HTTP, and may be refused.
    const done = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    if (done || document.execCommand("copy")) setCopied(value);
  }

  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <div className="flex gap-2">
          <input {...control} ref={input} readOnly value={value} className="field font-mono" />
          <Button icon={copied === value ? Check : Copy} onClick={copy}>
            {copied === value ? "Copied" : "Copy"}
          </Button>
        </div>
      )}
    </Field>
  );
}
