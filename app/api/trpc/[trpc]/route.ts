import { handleTrpc } from "@/server/api/handlers/trpc";

export const GET = (request: Request): Promise<Response> => handleTrpc(request);
export const POST = GET;
