import { handleTemplateSchema } from "@/server/api/handle-template-schema";

export const GET = handleTemplateSchema;
