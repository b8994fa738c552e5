// The results that `qrc figures` made. Each file is fetched once, when first wanted.

import type { Results, TunedControl } from "../../pkg/core.js";
import { asset } from "./assets";

function file<T>(name: string): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => {
    loaded ??= asset(`results/${name}`).then((bytes) => JSON.parse(new TextDecoder().decode(bytes)) as T);
    loaded.catch(() => {
      loaded = undefined;
    });
    return loaded;
  };
}

export const results = file<Results>("figures.json");

/** The crystal and its controls, with the settings that won their tuning. */
export const controls = file<TunedControl[]>("controls.json");
