import type { ComponentProps, ReactNode } from "react";
import { useHydrated } from "../ui/use-hydrated";
import { TextField } from "./fields";

const LOOK =
  "w-full cursor-pointer rounded-lg border border-line-strong border-dashed p-3 text-muted file:mr-3 file:rounded-md file:bg-sunken file:px-3 file:py-1.5 file:font-medium file:text-ink";

export function FileField({
  onChoose,
  ...field
}: ComponentProps<typeof TextField> & { onChoose(file: File | undefined): void }): ReactNode {
  return (
    <TextField
      {...field}
      type="file"
      className={LOOK}
      disabled={!useHydrated()}
      onChange={(event) => onChoose(event.target.files?.[0])}
    />
  );
}

export function ZipField({ onChoose }: { onChoose(file: File | undefined): void }): ReactNode {
  return (
    <FileField
      label="Zip file"
      hint="The web build, with its index.html. Up to 250 MiB."
      accept=".zip"
      required
      onChoose={onChoose}
    />
  );
}
