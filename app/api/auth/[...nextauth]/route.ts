import { authHandlers } from "@/server/api/auth";

export const { GET, POST } = authHandlers;
