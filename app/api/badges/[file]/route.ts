import { handleBadge } from "@/server/api/handle-public";

export const GET = (request: Request): Promise<Response> => handleBadge(request);
