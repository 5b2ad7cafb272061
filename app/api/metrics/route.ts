import { handleMetrics } from "@/server/api/handlers/metrics";

export const GET = (request: Request): Promise<Response> => handleMetrics(request);
