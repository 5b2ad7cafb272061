import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTRPC } from "../api/trpc";
import { useWorkspace } from "../api/use-workspace";
import { TextField } from "../forms/fields";
import { withValue } from "../forms/with-value";
import { Chip } from "../ui/chip";
import { toggled } from "../ui/toggled";
import type { DraftProps } from "./schedule-draft";

/** `scheduleId` is of the schedule whose list is being edited. */
export function GamePicker({ scheduleId, draft, onChange }: DraftProps & { scheduleId?: string }): ReactNode {
  const { findGames } = useTRPC().schedules;
  const workspace = useWorkspace();
  const [search, setSearch] = useState("");
  const [picked, setPicked] = useState<{ id: string; name: string }[]>([]);
  const { data: saved = [] } = useQuery(
    findGames.queryOptions({ workspace, scheduleId }, { enabled: Boolean(scheduleId) }),
  );
  const { data: matches = [] } = useQuery(
    findGames.queryOptions({ workspace, search }, { placeholderData: keepPreviousData }),
  );
  const chosen = [...saved, ...picked].filter(({ id }) => draft.gameIds.includes(id));
  const shown = new Map([...matches, ...chosen].map((game) => [game.id, game]));

  return (
    <div className="space-y-2">
      <TextField
        label="Find games"
        type="search"
        maxLength={200}
        value={search}
        onChange={withValue(setSearch)}
      />
      <div className="flex max-h-48 flex-wrap gap-1.5 overflow-y-auto p-1">
        {[...shown.values()].map((game) => (
          <Chip
            key={game.id}
            aria-pressed={draft.gameIds.includes(game.id)}
            onClick={() => {
              setPicked([...picked, game]);
              onChange({ gameIds: toggled(draft.gameIds, game.id) });
            }}
          >
            <span className="truncate">{game.name}</span>
          </Chip>
        ))}
        {shown.size === 0 && <p className="text-muted">No game matches.</p>}
      </div>
    </div>
  );
}
