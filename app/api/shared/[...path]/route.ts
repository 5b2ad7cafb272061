import { handleSharedPicture } from "@/server/api/handlers/public";

export const GET = (request: Request): Promise<Response> => handleSharedPicture(request);
