import { handleMetrics } from "@/server/api/handle-metrics";

export const GET = (request: Request): Promise<Response> => handleMetrics(request);
