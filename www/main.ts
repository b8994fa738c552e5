import "./ui";
import "./shell/element";

export { Thread } from "./engine/thread";
export { Trainer } from "./engine/trainer";
