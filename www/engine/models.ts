/** The models in `assets/models`. The page opens with the first. */
export const SHIPPED_MODELS = ["paper"] as const;

export type ShippedModel = (typeof SHIPPED_MODELS)[number];
