import { handleHealth } from "@/server/api/handlers/health";

export const GET = handleHealth;
