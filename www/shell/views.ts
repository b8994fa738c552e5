// The tabs, in order. Each is the element <qr-NAME> in www/views/NAME.

import "../views/try";
import "../views/train";
import "../views/explore";
import "../views/paper";
import "../views/teach";
import "../views/hardware";
import "../views/lessons";

export const VIEWS = ["try", "train", "explore", "paper", "teach", "hardware", "lessons"] as const;

export type ViewName = (typeof VIEWS)[number];

export const title = (view: ViewName): string => view.charAt(0).toUpperCase() + view.slice(1);
