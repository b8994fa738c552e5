export const hardwareApi = {};
