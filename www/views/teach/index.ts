import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { View } from "../../shell/view";

@customElement("qr-teach")
export class TeachView extends View {
  protected override render(): TemplateResult {
    return html`<h2>Teach</h2>`;
  }
}
