import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import type { Game } from "@/bench/games/corpus";
import { type GameServer, type Tampering, withGameServer } from "@/bench/games/game-server";
import { withPlainPage } from "@/bench/games/plain-player";
import type { Recipe } from "@/bench/games/recipe";
import { type BaselineResults, runBaselines } from "./baselines";
import { CASES, type CaseName, moves } from "./cases";
import { type Observation, observe } from "./observe";

const READY_MS_WITH_NO_RECIPE = 2000;

export interface Case {
  game: Game;
  name: CaseName;
}

export interface VerifiedCase extends Case {
  tampering: Tampering;
  broken: boolean;
  expectedCodes: string[];
  baselines: BaselineResults;
}

/** Prepares cases with no help from the agent. What it sees is kept on disk, as it takes real time. */
export class Verifier {
  private readonly fresh = new Set<string>();

  constructor(
    private readonly browser: () => Promise<Browser>,
    private readonly cacheFolder: string,
    private readonly ignoreCache = false,
  ) {}

  /** Resolves to the case, or to the reason for dropping it. */
  async verify({ game, name }: Case): Promise<VerifiedCase | string> {
    const { recipe } = game;
    const intact = recipe && (await this.observe({ game, name: "intact" }, {}, recipe));
    if (name === "intact") {
      const baselines = await this.baselines({ game, name }, {}, intact);
      const broken = game.status === "broken";
      return { game, name, tampering: {}, broken, expectedCodes: game.expectedCodes, baselines };
    }
    if (!recipe || !intact || !moves(intact.playChange))
      return "the recipe showed no play in the intact game";

    const rule = CASES[name];
    const tampering = rule.tamper(recipe, intact);
    if (typeof tampering === "string") return tampering;
    const seen = await this.observe({ game, name }, tampering, recipe);
    if (!rule.tookEffect(seen, intact, recipe)) return "it was not seen to take effect";
    const baselines = await this.baselines({ game, name }, tampering, intact);
    const expectedCodes = rule.code ? [rule.code] : [];
    return { game, name, tampering, broken: rule.code !== null, expectedCodes, baselines };
  }

  private observe(subject: Case, tampering: Tampering, recipe: Recipe): Promise<Observation> {
    const late = subject.name !== "intact" && CASES[subject.name].late === true;
    const lastPicture = join(this.cacheFolder, subject.game.id, `${subject.name}.webp`);
    return this.visit("seen", subject, tampering, (page, server) =>
      observe(page, { server, tampering, recipe, late, lastPicture }),
    );
  }

  private baselines(subject: Case, tampering: Tampering, intact?: Observation): Promise<BaselineResults> {
    const { recipe, engine } = subject.game;
    const known = {
      readyMs: recipe?.readyMs ?? READY_MS_WITH_NO_RECIPE,
      hasCanvas: intact ? intact.canvas !== null : engine !== "DOM",
    };
    return this.visit("baselines", subject, tampering, (page, { url }) => runBaselines(page, url, known));
  }

  /** A cached result is used only while the game's version, its recipe and the tampering are the same. */
  private async visit<T>(
    kind: string,
    { game, name }: Case,
    tampering: Tampering,
    work: (page: Page, server: GameServer) => Promise<T>,
  ): Promise<T> {
    const file = join(this.cacheFolder, game.id, `${name}.${kind}.json`);
    const key = createHash("sha256")
      .update(JSON.stringify([game.commit, game.entry, game.recipe, tampering]))
      .digest("hex");
    if (existsSync(file) && (!this.ignoreCache || this.fresh.has(file))) {
      const cached: { key: string; result: T } = JSON.parse(readFileSync(file, "utf8"));
      if (cached.key === key) return cached.result;
    }
    mkdirSync(join(this.cacheFolder, game.id), { recursive: true });
    const browser = await this.browser();
    const result = await withGameServer(game, tampering, (server) =>
      withPlainPage(browser, (page) => work(page, server)),
    );
    writeFileSync(file, JSON.stringify({ key, result }));
    this.fresh.add(file);
    return result;
  }
}
