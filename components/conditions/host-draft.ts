import { stringify } from "yaml";
import type { HostSetting } from "@/core/hosts/profile";
import { HOST_PROFILE, type HostName, hostProfile } from "@/core/hosts/profile";
import { parseSettings } from "@/core/yaml/parse-settings";

export interface HostDraft {
  choice: HostName | "own" | "";
  /** The user's own profile, as YAML or JSON. */
  text: string;
}

export function hostDraftOf(host: HostSetting | null): HostDraft {
  if (host && typeof host === "object") return { choice: "own", text: stringify(host) };
  return { choice: host ?? "", text: stringify({ ...hostProfile(host ?? "portal"), name: "Our host" }) };
}

/** The setting, or what is wrong with its text. */
export function hostOf({ choice, text }: HostDraft): { host?: HostSetting | null; fault?: string } {
  if (choice !== "own") return { host: choice || null };
  const { settings, fault } = parseSettings(text, HOST_PROFILE);
  return { host: settings, fault: fault && `The host profile ${fault}` };
}
