import { router } from "../trpc";

export const poolRouter = router({});
