import { handleAlertPicture } from "@/server/api/handlers/alert-picture";

export const GET = (request: Request): Promise<Response> => handleAlertPicture(request);
