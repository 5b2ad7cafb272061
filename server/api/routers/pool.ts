import { needing, router } from "../trpc";

export const poolRouter = router({
  servers: needing("figures:read").query(({ ctx }) => ctx.platform.pool.servers()),
});
