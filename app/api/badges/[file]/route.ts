import { handleBadge } from "@/server/api/handlers/public";

export const GET = (request: Request): Promise<Response> => handleBadge(request);
