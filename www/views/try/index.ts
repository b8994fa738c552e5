import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { View } from "../../shell/view";

@customElement("qr-try")
export class TryView extends View {
  protected override render(): TemplateResult {
    return html`<h2>Try</h2>`;
  }
}
