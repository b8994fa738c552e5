import { html, type TemplateResult } from "lit";
import { customElement } from "lit/decorators.js";
import { View } from "../../shell/view";

@customElement("qr-explore")
export class ExploreView extends View {
  protected override render(): TemplateResult {
    return html`<h2>Explore</h2>`;
  }
}
