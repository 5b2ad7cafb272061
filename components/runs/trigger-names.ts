import type { Trigger } from "@/core/catalogue/game-status";

export const TRIGGER_NAMES: Record<Trigger, string> = {
  manual: "By hand",
  api: "Through the API",
  bulk: "In a batch",
  schedule: "Scheduled",
  probe: "Files changed",
  confirmation: "Confirming run",
  recheck: "After a recovery or a patch",
  trial: "Trial of a template",
};
