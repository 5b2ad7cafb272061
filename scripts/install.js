import { dependenciesAreInstalled, installDependencies } from "./dependencies.js";

if (!dependenciesAreInstalled()) installDependencies();
