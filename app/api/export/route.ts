import { handleExport } from "@/server/api/handlers/export";

export const GET = (request: Request): Promise<Response> => handleExport(request);
