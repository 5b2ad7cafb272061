import { handleCommandPackage } from "@/server/api/handlers/command-package";

export const GET = handleCommandPackage;
