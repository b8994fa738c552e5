export const networkApi = {};
