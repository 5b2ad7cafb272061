import { handleUpload } from "@/server/api/handlers/upload";

export const POST = (request: Request): Promise<Response> => handleUpload(request);
