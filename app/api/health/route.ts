import { handleHealth } from "@/server/api/handle-health";

export const GET = handleHealth;
