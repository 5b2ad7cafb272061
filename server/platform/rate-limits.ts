import { RateLimiterMemory } from "rate-limiter-flexible";

interface RateLimit {
  /** Counts one use. False when the key has none left. */
  take(key: string): Promise<boolean>;
  giveBack(key: string): Promise<void>;
}

export type RateLimits = Record<"signUpByAddress" | "signInByAddress" | "signInByEmail", RateLimit>;

export function createRateLimits(): RateLimits {
  return {
    signUpByAddress: limit(20, 60),
    signInByAddress: limit(50, 15),
    signInByEmail: limit(10, 15),
  };
}

function limit(uses: number, minutes: number): RateLimit {
  const limiter = new RateLimiterMemory({ points: uses, duration: minutes * 60 });
  return {
    take: (key) =>
      limiter.consume(key).then(
        () => true,
        () => false,
      ),
    async giveBack(key) {
      await limiter.reward(key);
    },
  };
}
