export const teachApi = {};
