import { router, workspaceProcedure } from "../trpc";

export const poolRouter = router({
  servers: workspaceProcedure.query(({ ctx }) => ctx.platform.pool.servers()),
});
