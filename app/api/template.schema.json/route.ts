import { handleTemplateSchema } from "@/server/api/handlers/template-schema";

export const GET = handleTemplateSchema;
