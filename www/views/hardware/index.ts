import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { View } from "../../shell/view";

@customElement("qr-hardware")
export class HardwareView extends View {
  protected override render(): TemplateResult {
    return html`<h2>Hardware</h2>`;
  }
}
