import { handleUpload } from "@/server/api/handle-upload";

export const POST = (request: Request): Promise<Response> => handleUpload(request);
