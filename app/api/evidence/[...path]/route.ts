import { handleEvidence } from "@/server/api/handle-evidence";

export const GET = (request: Request): Promise<Response> => handleEvidence(request);
