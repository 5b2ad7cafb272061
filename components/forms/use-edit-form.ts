import { notifyManager, useQueryClient } from "@tanstack/react-query";
import { isTRPCClientError } from "@trpc/client";
import { useEffect, useEffectEvent, useState } from "react";
import type { FieldValues } from "react-hook-form";
import type { AppRouter } from "@/server/api/router";
import { changedFields, pick, rebased, seenIn } from "./changes";
import { type DraftForm, useDraft } from "./use-draft";

interface Edit<Settings> {
  /** Only the settings that were changed. */
  changes: Partial<Settings>;
  /** What each of them was when its editing began. The server refuses the save if it is now something else. */
  seen: Record<string, unknown>;
  /** All of the form's settings, and all that they were. */
  settings: Settings;
  before: Settings;
}

interface Options<Settings, Draft> {
  /** From a query, so that it follows the server. */
  stored: Settings;
  draftOf(settings: Settings): Draft;
  settingsOf(draft: Draft): NoInfer<Settings>;
  send(edit: Edit<Settings>): Promise<unknown>;
  /** Called once the page shows what was saved. */
  onSaved?(): void;
}

interface EditForm<Draft extends FieldValues> extends DraftForm<Draft> {
  save(draft: Draft): Promise<void>;
  saving: { isPending: boolean; isSuccess: boolean; error: Error | undefined };
  isEdited: boolean;
  discard(): void;
}

/**
 * A form over settings that someone else may be changing too. Fields that are left alone follow the server
 * and are not sent. What is typed stays until it is saved.
 */
export function useEditForm<Settings extends object, Draft extends FieldValues>({
  stored,
  draftOf,
  settingsOf,
  send,
  onSaved,
}: Options<Settings, Draft>): EditForm<Draft> {
  const queries = useQueryClient();
  const [base, setBase] = useState(stored);
  const fields = useDraft(draftOf(stored));
  const { form, draft } = fields;
  const [status, setStatus] = useState<{ isPending?: boolean; isSaved?: boolean; error?: Error }>({});
  /** After an answer from the server: the draft whose later edits are kept, on top of what is now stored. */
  const [answered, setAnswered] = useState<{ since: Draft }>();
  const changedIn = (typed: Draft): (keyof Settings)[] =>
    changedFields(settingsOf(draftOf(base)), settingsOf(typed));

  const follow = useEffectEvent((since: Draft | undefined) => {
    const typed = form.getValues();
    const next = since ? stored : { ...stored, ...pick(base, changedIn(typed)) };
    const values = rebased(since ?? draftOf(base), typed, draftOf(next));
    setBase(next);
    setAnswered(undefined);
    if (changedFields(typed, values).length > 0) form.reset(values);
  });
  const storedText = JSON.stringify(stored);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `stored` is a new object at each render, and its text is not.
  useEffect(() => {
    if (!status.isPending) follow(answered?.since);
  }, [storedText, answered, status.isPending]);

  async function reload(since: Draft): Promise<void> {
    await queries.invalidateQueries();
    // Components hear of new data a moment after it arrives.
    await new Promise<void>((resolve) => notifyManager.schedule(resolve));
    setAnswered({ since });
  }

  async function save(typed: Draft): Promise<void> {
    const [settings, changed] = [settingsOf(typed), changedIn(typed)];
    setStatus({ isPending: true });
    try {
      await send({ changes: pick(settings, changed), seen: seenIn(base, changed), settings, before: base });
      await reload(typed);
      setStatus({ isSaved: true });
      onSaved?.();
    } catch (error) {
      // The refusal has told of the other change, so the next save may replace it.
      if (isTRPCClientError<AppRouter>(error) && error.data?.isStale) await reload(draftOf(base));
      setStatus({ error: error as Error });
    }
  }

  const isEdited = changedIn(draft).length > 0;
  return {
    ...fields,
    save,
    saving: {
      isPending: Boolean(status.isPending),
      isSuccess: Boolean(status.isSaved) && !isEdited,
      error: status.error,
    },
    isEdited,
    discard() {
      setStatus({});
      setAnswered({ since: form.getValues() });
    },
  };
}

/** The same, for settings that are sent as they are typed. */
export function usePlainEditForm<Settings extends FieldValues>(
  options: Omit<Options<Settings, Settings>, "draftOf" | "settingsOf">,
): EditForm<Settings> {
  return useEditForm<Settings, Settings>({
    ...options,
    draftOf: (settings) => settings,
    settingsOf: (draft) => draft,
  });
}
