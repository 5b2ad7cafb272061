import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button";
import { NO_ANSWER } from "../ui/error-note";

interface Props {
  name: string;
  load(): Promise<{ text: string; rows: number; truncated: boolean }>;
}

/** Saves what the screen's filters select. */
export function CsvButton({ name, load }: Props): ReactNode {
  const [busy, setBusy] = useState(false);
  const [note, setNote] = useState("");

  async function save(): Promise<void> {
    setBusy(true);
    try {
      const { text, rows, truncated } = await load();
      const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
      Object.assign(document.createElement("a"), { href, download: `${name}.csv` }).click();
      URL.revokeObjectURL(href);
      setNote(truncated ? `The file has only the first ${rows} rows. Narrow the filters for the rest.` : "");
    } catch {
      setNote(NO_ANSWER);
    } finally {
      setBusy(false);
    }
  }

  return (
    <div className="flex flex-col gap-1 sm:items-end">
      <Button icon={Download} busy={busy} onClick={save}>
        Export CSV
      </Button>
      {note && (
        <p role="alert" className="max-w-64 text-warn text-xs">
          {note}
        </p>
      )}
    </div>
  );
}
