import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { View } from "../../shell/view";

@customElement("qr-train")
export class TrainView extends View {
  protected override render(): TemplateResult {
    return html`<h2>Train</h2>`;
  }
}
