import { handleSharedPicture } from "@/server/api/handle-public";

export const GET = (request: Request): Promise<Response> => handleSharedPicture(request);
