import type { Model, ModelCall, ModelFailure } from "@/core/model/model";
import { exceededBudget } from "@/core/model/model-settings";
import { nameOfModel } from "@/core/model/workspace-model";
import type { Run } from "@/db/schema/runs";
import { openModel } from "@/server/platform/model/open-model";
import { inScope, type Scope } from "../scope";
import { type ChosenModel, chooseModel, storedSettings } from "./choose-model";
import { recordCall } from "./record-call";
import { selectMonth } from "./spend";

type Caller = Pick<Run, "id" | "gameId" | "device">;

const LOST_KEY = "The model's key cannot be decrypted. Enter it again under Settings > Model.";

const OPERATOR_FAILURES: Record<Exclude<ModelFailure["code"], "over-budget">, string> = {
  timeout: "did not answer in time",
  "rate-limited": "is limiting requests",
  refused: "refused to answer",
  malformed: "gave an answer that could not be read",
  unauthorised: "did not accept its key",
  unreachable: "could not be reached",
  error: "answered with an error",
};

/** The model for one attempt at a run, if the workspace has one. */
export async function modelOfRun(scope: Scope, run: Caller): Promise<Model | undefined> {
  const chosen = chooseModel(scope, await inScope(scope, storedSettings));
  return chosen && openChosen(scope, chosen, run);
}

/** Its calls are recorded as they end, and stop at the budgets. */
export function openChosen(scope: Scope, chosen: ChosenModel, run?: Caller): Model {
  const { config, vault } = scope.platform;
  const { owner, settings, sealedKey } = chosen;
  let key: string | undefined;
  try {
    key = sealedKey ? vault.open(sealedKey) : settings.key;
  } catch {
    const failure = { code: "unauthorised", message: LOST_KEY } as const;
    return {
      name: nameOfModel(settings),
      reviews: settings.reviews,
      calls: [],
      ask: async () => ({ failure }),
    };
  }
  const model = openModel(
    { ...settings, key },
    {
      reach: { allowPrivate: owner === "operator" ? "all" : config.allowPrivate },
      budget: chosen.runBudget,
      admit: () => admit(scope, chosen),
      onCall: (call) => noteCall(scope, chosen, call, run),
    },
  );
  return owner === "operator" ? withoutDetails(scope, model) : model;
}

async function admit(scope: Scope, chosen: ChosenModel): Promise<string | null> {
  const { usage, budget } = await inScope(scope, (tx) => selectMonth(tx, chosen, Date.now()));
  const exceeded = exceededBudget(usage, budget);
  return exceeded && `This month's model budget of ${exceeded} is spent.`;
}

async function noteCall(scope: Scope, chosen: ChosenModel, call: ModelCall, run?: Caller): Promise<void> {
  const row = {
    ...call,
    runId: run?.id,
    gameId: run?.gameId,
    device: run?.device,
    owner: chosen.owner,
    model: nameOfModel(chosen.settings),
  };
  await inScope(scope, (tx) => recordCall(tx, row)).catch((err: unknown) =>
    scope.platform.log.error({ err, runId: run?.id }, "A call to the model could not be recorded"),
  );
}

/** A failure's own words may name the operator's server, so they go to the log alone. */
function withoutDetails({ platform, workspaceId }: Scope, model: Model): Model {
  return {
    ...model,
    async ask(question) {
      const reply = await model.ask(question);
      if (!reply.failure || reply.failure.code === "over-budget") return reply;
      const { code } = reply.failure;
      platform.log.warn({ workspaceId, failure: reply.failure }, "The operator's model failed");
      return { failure: { code, message: `The operator's model ${OPERATOR_FAILURES[code]}.` } };
    },
  };
}
