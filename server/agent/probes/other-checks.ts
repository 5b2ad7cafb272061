import type { Evidence } from "@/core/evidence/evidence";
import type { Report } from "@/core/evidence/report";
import type { CheckOptions } from "../contract";
import type { Journal } from "../journal/journal";
import { EVIDENCE_FILE, readEvidence } from "../saved-run";

/** Whole checks that a check needs beside its own. Only their evidence is kept. */
export class OtherChecks {
  private plain: Promise<Evidence | null> | undefined;

  constructor(
    private readonly options: CheckOptions,
    private readonly runCheck: (options: CheckOptions) => Promise<Report>,
    private readonly journal: Journal,
  ) {}

  /** Of the game at this address, with no condition. Touch is the mobile profile's condition, so that goes too. */
  async of(url: string, doing: string): Promise<Evidence | null> {
    const { circumstances: { host, build, condition = "touch" } = {}, device, model } = this.options;
    let evidence: Uint8Array | null = null;
    this.journal.doing(doing, "thinking");
    await this.runCheck({
      ...this.options,
      url,
      device: condition === "touch" ? "desktop" : device,
      circumstances: { host, build },
      model: model && { ...model, reviews: false },
      tours: false,
      baseline: undefined,
      lastFull: undefined,
      control: undefined,
      onEvent: undefined,
      files: {
        async write(path, bytes) {
          if (path === EVIDENCE_FILE) evidence = bytes;
        },
      },
    });
    return readEvidence({ read: async () => evidence });
  }

  control(): Promise<Evidence | null> {
    const { control, url, circumstances: { condition = "touch" } = {} } = this.options;
    this.plain ??= readEvidence(control).then((given) =>
      given && (condition !== "touch" || given.device === "desktop")
        ? given
        : this.of(url, "Checking the same game in a plain browser, to compare"),
    );
    return this.plain;
  }
}
