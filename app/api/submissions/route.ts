import { handleSubmission } from "@/server/api/handlers/upload";

export const POST = (request: Request): Promise<Response> => handleSubmission(request);
