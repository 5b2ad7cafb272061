import { handleAlertPicture } from "@/server/api/handle-alert-picture";

export const GET = (request: Request): Promise<Response> => handleAlertPicture(request);
