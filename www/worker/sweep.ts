export const sweepApi = {};
