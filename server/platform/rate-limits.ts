import { RateLimiterMemory } from "rate-limiter-flexible";

export const API_REQUESTS_A_MINUTE = 600;

interface RateLimit {
  /** Counts one use. False when the key has none left. */
  take(key: string): Promise<boolean>;
  giveBack(key: string): Promise<void>;
  /** How long until the key's uses are renewed. */
  secondsLeft(key: string): Promise<number>;
}

export type RateLimits = ReturnType<typeof createRateLimits>;

/** Counted in memory, by each web process. */
export function createRateLimits() {
  return {
    signUpByAddress: limit(20, 60),
    signInByAddress: limit(50, 15),
    signInByEmail: limit(10, 15),
    resetByAddress: limit(20, 60),
    resetByEmail: limit(3, 60),
    passwordChangeByUser: limit(10, 15),
    invitationsByUser: limit(100, 60),
    recordingsByUser: limit(20, 15),
    modelTestsByWorkspace: limit(10, 10),
    uploadsByLink: limit(30, 60),
    apiByKey: limit(API_REQUESTS_A_MINUTE, 1),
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
    secondsLeft: async (key) => Math.max(1, Math.ceil(((await limiter.get(key))?.msBeforeNext ?? 0) / 1000)),
  };
}
