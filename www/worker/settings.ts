import { catalogue, checkSettings, freshSeed } from "../../pkg/core.js";

export const settingsApi = { catalogue, checkSettings, freshSeed };
