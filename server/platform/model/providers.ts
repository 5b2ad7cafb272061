import type { LanguageModel } from "ai";
import type { ModelProvider, ModelSettings } from "@/core/model/model-settings";

const DEFAULT_URLS: Record<ModelProvider, string | undefined> = {
  anthropic: "https://api.anthropic.com/v1",
  openai: "https://api.openai.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
  "openai-compatible": undefined,
};

export async function languageModel(
  { provider, model, url, key }: ModelSettings,
  fetch: typeof globalThis.fetch,
): Promise<LanguageModel> {
  const baseURL = url || DEFAULT_URLS[provider];
  if (!baseURL) throw new Error("An OpenAI-compatible model needs an address.");
  // Both are always strings. For a missing one the SDK reads the environment, which is the operator's.
  const options = { baseURL, apiKey: key ?? "", fetch };
  switch (provider) {
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(options)(model);
    case "openai":
      // Chat Completions, which gateways pass on more often than Responses.
      return (await import("@ai-sdk/openai")).createOpenAI(options).chat(model);
    case "google":
      return (await import("@ai-sdk/google")).createGoogleGenerativeAI(options)(model);
    case "openai-compatible":
      return (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
        ...options,
        name: "compatible",
        supportsStructuredOutputs: true,
      })(model);
  }
}
