export const importApi = {};
