import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { View } from "../../shell/view";

@customElement("qr-paper")
export class PaperView extends View {
  protected override render(): TemplateResult {
    return html`<h2>Paper</h2>`;
  }
}
