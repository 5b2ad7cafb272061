import { handleEvidence } from "@/server/api/handlers/evidence";

export const GET = (request: Request): Promise<Response> => handleEvidence(request);
