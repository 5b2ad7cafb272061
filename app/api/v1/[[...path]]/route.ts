import { handleRest } from "@/server/api/rest/handle-rest";

const handle = (request: Request): Promise<Response> => handleRest(request);

export { handle as GET, handle as POST, handle as PUT, handle as PATCH, handle as DELETE };
